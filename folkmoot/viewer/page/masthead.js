// The corner of the stage: the day, the run, and for a live one its cost, its failures and the time it has left.

import { go, h, morph, part } from './dom.js'
import { isAlive, known, stateNow } from './known.js'
import { darknessAt } from './map/night.js'
import { moveAt } from './table.js'
import { view } from './view.js'
import { counted, dollars, span } from './words.js'

/** The faults of attempts whose answer was accepted all the same. */
const ACCEPTED = ['fenced', 'in_thinking']

export function showMasthead() {
  const { run, chronicle } = known
  const living = Object.values(chronicle.people).filter((person) => isAlive(person, view.t)).length
  const isNight = darknessAt(view.t) > 0.5
  const day = chronicle.table
    ? moveAt(view.t)?.day
    : run.day_seconds && Math.floor(Math.max(0, Math.min(view.t, run.end - 0.001)) / run.day_seconds) + 1
  const hasDays = typeof day === 'number'
  morph(part('masthead'), [
    h(
      'div.plate',
      {},
      hasDays && h(isNight ? 'i.moon' : 'i.sun'),
      h(
        'div',
        {},
        h('h1', {}, hasDays ? `${isNight ? 'Night' : 'Day'} ${day}` : run.name),
        h('p', {}, [`${living} living`, ...run.models].join(' · ')),
      ),
    ),
    run.state !== 'finished' && meter(),
  ])
}

function meter() {
  const { run, standing } = known
  const failures = failedAttempts(standing).reduce((sum, [, count]) => sum + count, 0)
  const { state, why } = stateNow()
  const reason = why && h('span.reason', {}, why)
  if (state === 'unknown') return go('meter.unknown', { tab: 'run' }, h('b', {}, 'State unknown'), reason)
  return go(`meter.${state}`, { tab: 'run' }, [
    h('b', {}, state),
    standing && [
      h('span', {}, spending(standing)),
      h(failures ? 'span.bad' : 'span', {}, counted(failures, 'failed attempt')),
    ],
    run.seconds_left !== null && h('span', {}, `about ${span(run.seconds_left)} left`),
    reason,
  ])
}

/** Each fault, with its count. @param {Standing} [standing] */
export const failedAttempts = (standing) =>
  Object.entries(standing?.faults ?? {}).filter(([fault]) => !ACCEPTED.includes(fault))

/** @param {Standing} standing */
export function spending({ spent_usd, budget, default_budget }) {
  const cap = budget ?? default_budget
  const words = `${dollars(spent_usd)} of ${budget === null ? 'the default ' : ''}${dollars(cap)}`
  return [h('meter', { max: cap, value: spent_usd }), words]
}
