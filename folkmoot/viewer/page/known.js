// What the page knows of the run, and how it keeps up with one that is still being written.

import { view } from './view.js'

/** The server declined, and said why. */
export class Refusal extends Error {}

/**
 * @template Answer
 * @param {string} path
 * @param {Record<string, string | number>} query
 * @returns {Promise<Answer>}
 */
export async function ask(path, query = {}) {
  const texts = Object.entries({ ...query, veiled: view.veiled }).map(([name, value]) => [name, String(value)])
  const reply = await fetch(`api/${path}?${new URLSearchParams(texts)}`)
  if (reply.ok) return reply.json()
  const { detail } = await reply.json().catch(() => ({}))
  throw new Refusal(typeof detail === 'string' ? detail : `The viewer could not answer (status ${reply.status}).`)
}

/** `run` and `chronicle` are there once `catchUp` has first returned. */
export const known = /** @type {{run: Run, chronicle: Chronicle, standing?: Standing, stamp: string}} */ ({ stamp: '' })

export async function catchUp() {
  const veiled = view.veiled
  /** @type {Run} */
  const run = await ask('run')
  // Another run is now shown at this address, and has other land.
  if (known.stamp && run.began !== known.run.began) location.replace(location.pathname)
  const stamp = `${run.edition} ${run.entries} ${veiled}`
  /** @type {Chronicle} */
  const chronicle = stamp === known.stamp ? known.chronicle : await ask('chronicle')
  if (veiled === view.veiled) Object.assign(known, { run, chronicle, stamp })
}

/** Whether what is known was asked for with the roles hidden or shown, as they now are. */
export const isCurrent = () => known.stamp.endsWith(String(view.veiled))

export const hasRoles = () => Boolean(known.chronicle.table) || known.chronicle.games.length > 0

/** Whether the page must not tell what comes after the moment in view. */
export const hidesFuture = () => view.veiled && hasRoles()

/** Whether all is hidden that is not public, as where the game is the whole run. */
export const isVeiled = () => view.veiled && Boolean(known.chronicle.table)

export async function readMeter() {
  if (!known.run.credit) known.standing = await ask('standing')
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
