// What the run is, and how it stands.

import { h } from '../dom.js'
import { known, readMeter, stateNow } from '../known.js'
import { failedAttempts, spending } from '../masthead.js'
import { clock, dollars, spaced, span } from '../words.js'
import { facts } from './parts.js'

/** @type {Panel} */
export const run = {
  key: () => [known.standing, known.run, stateNow()],

  async render() {
    if (!known.standing && stateNow().state !== 'unknown') await readMeter()
    const { run, standing } = known
    const { state, why } = stateNow()
    const left = state === 'running' ? run.seconds_left : null
    /** @type {[string, Child][]} */
    const pairs = [
      ['state', [state, why && h('p.note', {}, why)]],
      ['source', run.credit],
      ['scenario', run.scenario],
      ['world', run.world],
      ['models', run.models.join(', ')],
      ['made by', standing?.made_by.join('; ')],
      ['seed', run.seed],
      ['lived', run.state === 'finished' ? clock(run.end) : `${clock(run.end)} of ${clock(run.duration)}`],
      ['time left', left !== null && `about ${span(left)}, at its recent pace`],
      ['events', run.events.toLocaleString('en')],
    ]
    const isRuleBased = run.models.some((model) => model === 'baseline' || model === 'random')
    return [
      h('h2', {}, run.name),
      state === 'unknown' && h('p.note', {}, 'The figures below are from the viewer’s last answer.'),
      facts(pairs.filter(([, value]) => value)),
      isRuleBased && h('p.note', {}, 'baseline and random follow fixed rules, and say nothing about language models.'),
      standing?.changes.map((change) => h('p.note', {}, change)),
      standing && bill(standing),
    ]
  },
}

/** @param {Standing} standing */
function bill(standing) {
  const faults = failedAttempts(standing).map(([fault, count]) => `${count} ${spaced(fault)}`)
  const notices = standing.notices.map(({ at, kind, text }) =>
    h('li', {}, h('div', {}, text, h('p.note', {}, `${kind} · ${new Date(at * 1000).toLocaleString()}`))),
  )
  return [
    h('h3', {}, 'Model calls'),
    facts([
      ['cost', spending(standing)],
      ['reserved', dollars(standing.held_usd)],
      ['calls', standing.calls.toLocaleString('en')],
      ['unanswered', standing.calls_failed],
      ['failed attempts', faults.join(', ') || 'none'],
    ]),
    notices.length > 0 && [h('h3', {}, 'Notices'), h('ul.lines', {}, notices.slice(-50).reverse())],
  ]
}
