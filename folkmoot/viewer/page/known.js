// What the page knows of the run, and how it keeps up with one that is still being written.

import { view } from './view.js'
import { span } from './words.js'

const SILENCE = 'The viewer does not answer. If it has stopped, start it again with folkmoot watch.'
/** After this long without an answer, as in a hidden tab, the state of the run counts as unknown. */
const TRUSTED_MS = 10_000

/** The server declined and said why, or did not answer. */
export class Refusal extends Error {}

/**
 * @template Answer
 * @param {string} path
 * @param {Record<string, string | number>} query
 * @returns {Promise<Answer>}
 */
export async function ask(path, query = {}) {
  const texts = Object.entries({ ...query, veiled: view.veiled }).map(([name, value]) => [name, String(value)])
  const reply = await fetch(`api/${path}?${new URLSearchParams(texts)}`).catch(noAnswer)
  if (reply.ok) return reply.json().catch(noAnswer)
  const { detail } = await reply.json().catch(() => ({}))
  throw new Refusal(typeof detail === 'string' ? detail : `The viewer could not answer (status ${reply.status}).`)
}

/** @returns {never} */
function noAnswer() {
  throw new Refusal(SILENCE)
}

/** `run` and `chronicle` are there once `catchUp` has first returned. */
export const known = /** @type {{run: Run, chronicle: Chronicle, standing?: Standing, stamp: string}} */ ({ stamp: '' })

/** When the server last told how the run stands, whether it has failed to since, and how often that has happened. */
const contact = { at: 0, isLost: false, losses: 0 }

export async function catchUp() {
  try {
    await readRun()
    Object.assign(contact, { at: Date.now(), isLost: false })
  } catch (error) {
    contact.losses += Number(!contact.isLost)
    contact.isLost = true
    throw error
  }
}

async function readRun() {
  const veiled = view.veiled
  /** @type {Run} */
  const run = await ask('run')
  // Another run is now shown at this address, and has other land.
  if (known.stamp && run.id !== known.run.id) location.replace(location.pathname)
  // A new stamp after each loss of contact has everything that failed meanwhile asked for again.
  const stamp = `${run.edition} ${run.entries} ${contact.losses} ${veiled}`
  /** @type {Chronicle} */
  const chronicle = stamp === known.stamp ? known.chronicle : await ask('chronicle')
  if (veiled !== view.veiled) return
  if (run.phase !== known.run?.phase) known.standing = undefined
  Object.assign(known, { run, chronicle, stamp })
}

/** The run's state as far as the page can vouch for it, and a sentence on why, if it is not simply going on. */
export function stateNow() {
  const { run, standing } = known
  if (contact.isLost || Date.now() - contact.at > TRUSTED_MS) {
    const why = `The run was ${run.state} when the viewer last answered, at ${new Date(contact.at).toLocaleString()}.`
    return { state: 'unknown', why }
  }
  if (run.outages.length) return { state: 'waiting', why: run.outages.join(' ') }
  if (run.stalled_seconds) {
    return { state: 'waiting', why: `The run’s clock has stood still for at least ${span(run.stalled_seconds)}.` }
  }
  return { state: run.state, why: run.state === 'paused' ? standing?.reason : null }
}

/** Whether what is known was asked for with the roles hidden or shown, as they now are. */
export const isCurrent = () => known.stamp.endsWith(String(view.veiled))

export const hasRoles = () => Boolean(known.chronicle.table) || known.chronicle.games.length > 0

/** Whether the page must not tell what comes after the moment in view. */
export const hidesFuture = () => view.veiled && hasRoles()

/** Whether all is hidden that is not public, as where the game is the whole run. */
export const isVeiled = () => view.veiled && Boolean(known.chronicle.table)

export async function readMeter() {
  const { credit, phase } = known.run
  if (credit) return
  /** @type {Standing} */
  const standing = await ask('standing')
  if (phase === known.run.phase) known.standing = standing
}

/** @param {string | null} who */
export const nameOf = (who) => known.chronicle.people[who ?? '']?.name ?? 'someone'

/** @param {Person} person @param {number} t */
export const isAlive = (person, t) => person.arrived <= t && (person.died ?? Infinity) > t

/** @param {Person} person @param {number} t */
export const isChild = (person, t) => person.child && (person.grew_up ?? Infinity) > t

/**
 * An answer that is asked for again only when the question changes or the run has moved on.
 * @template Answer
 * @param {string} path
 * @returns {(query?: Record<string, string>) => Promise<Answer>}
 */
export function remembered(path) {
  let key = ''
  /** @type {Promise<Answer>} */
  let answer
  return (query = {}) => {
    const wanted = JSON.stringify([query, known.stamp, known.run.events])
    if (wanted !== key) [key, answer] = [wanted, ask(path, query)]
    return answer
  }
}
