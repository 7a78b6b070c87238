// An event, and below it each thing that led to it.

import { h } from '../dom.js'
import { ask, hidesFuture, isVeiled } from '../known.js'
import { entryItem, nothing } from './parts.js'

/** @type {Panel} */
export const why = {
  key: (view) => [view.why],

  async render(view) {
    if (!view.why) return nothing('Press “Why?” on any event, or pick a mark on the timeline, to walk back its causes.')
    /** @type {Step[]} */
    const steps = await ask('why', { seq: Math.floor(view.why) })
    if (!steps.length) return nothing(hidesFuture() ? 'That is hidden with the roles.' : 'The run holds no such event.')
    return [
      h('ol.entries.chain', {}, chain(steps[0], steps)),
      h('p.note', {}, 'Each step is a logged cause of the one above it: what came before, not proof of a motive.'),
      isVeiled() && h('p.note', {}, 'Causes that would give a role away are left out.'),
    ]
  },
}

/**
 * The last cause carries the chain on, and any other is a branch beside it.
 * @param {Step} step @param {Step[]} steps @returns {Child}
 */
function chain(step, steps) {
  const causes = steps.filter(({ effect }) => effect === step.seq)
  const main = causes.pop()
  return [
    entryItem(step, h('span.note', {}, step.more ? 'has further causes' : `event ${step.seq}`)),
    causes.map((cause) => h('li.branch', {}, h('ol.entries', {}, chain(cause, steps)))),
    main && chain(main, steps),
  ]
}
