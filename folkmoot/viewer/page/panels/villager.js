// One villager at one moment.

import { go, h } from '../dom.js'
import { known, remembered } from '../known.js'
import { tableAt } from '../table.js'
import { clock, colourOf, spaced } from '../words.js'
import { gaugesAt } from './gauges.js'
import { entryItem, facts, fold, lazyFold, nothing, opened, whyButton } from './parts.js'
import { knowsDoings, standingAt } from './people.js'

/** @type {(query: {who: string}) => Promise<Gauges>} */
const gaugesOf = remembered('gauges')
/** @type {(query: {who: string, t: string}) => Promise<Portrait>} */
const portraitOf = remembered('villager')

/** @type {Panel} */
export const villager = {
  key: ({ t, follow }) => knowsDoings(t) && [t, follow, ...opened],

  async render({ t, who, follow, veiled }) {
    const person = known.chronicle.people[who]
    const back = go('back', { who: '', follow: false }, 'Everyone')
    if (!person) return [back, nothing('This run has no such villager.')]
    const isSeated = Boolean(known.chronicle.table)
    const heading = h(
      'div.portrait',
      { style: `--own:${colourOf(who)}` },
      h('i.pawn'),
      h('div', {}, h('h2', {}, person.name), h('p.note', {}, standingAt(t)(who))),
      !isSeated && go(follow ? 'action.on' : 'action', { follow: !follow }, follow ? 'Following' : 'Follow'),
    )
    if (t < person.arrived)
      return [back, heading, go('more', { t: person.arrived }, `Arrives at ${clock(person.arrived)}`)]

    /** @type {[Portrait, Gauges | false]} */
    const [portrait, gauges] = await Promise.all([portraitOf({ who, t: String(t) }), !isSeated && gaugesOf({ who })])
    const persona = [
      facts(portrait.facts),
      portrait.card.length > 0 && fold('In their own words', facts(portrait.card)),
    ]
    const game = tableAt(t)
    const isPlaying = isSeated || (game?.seats.includes(who) && t < (game.end ?? Infinity))
    if (veiled && isPlaying) return [back, heading, persona, nothing('Thoughts and prompts are hidden with the roles.')]
    return [
      back,
      heading,
      persona,
      gauges && section('Discontent', gaugesAt(gauges, t)),
      section('Last decision', decision(portrait.decision)),
      !isSeated && section('Inventory', inventory(portrait.inventory)),
      section('Memories', lists(portrait.memories)),
      section('Ledgers', lists(portrait.ledgers)),
    ]
  },
}

/** @param {string} title @param {Child} content */
const section = (title, content) => h('section', { 'data-key': title }, h('h3', {}, title), content)

/** @param {Portrait['decision']} made */
function decision(made) {
  if (!made) return nothing('The run holds none by now.')
  const options = made.menu.map((option) => h(option === made.choice ? 'li.chosen' : 'li', {}, option))
  return [
    h('ol.entries', {}, entryItem(made)),
    options.length > 0 && fold('The menu, in the order shown', h('ol.tags', {}, options), { count: options.length }),
  ]
}

/** @param {Portrait['inventory']} goods */
function inventory(goods) {
  if (!goods) return nothing('The run does not hold it.')
  const tags = Object.entries(goods).map(([item, count]) => h('li', {}, h('b', {}, count), ' ', spaced(item)))
  return tags.length ? h('ul.tags', {}, tags) : nothing('Nothing.')
}

/** @param {Record<string, Line[]>} stores */
function lists(stores) {
  /** @param {Line} line */
  const item = ({ text, note, seq }) =>
    h('li', {}, h('div', {}, text, note && h('p.note', {}, note)), seq !== null && whyButton(seq))
  const folds = Object.entries(stores).map(([title, lines]) =>
    lazyFold(title, () => (lines.length ? h('ul.lines', {}, lines.map(item)) : nothing('None.')), lines.length),
  )
  return folds.length ? folds : nothing('The run does not hold them.')
}
