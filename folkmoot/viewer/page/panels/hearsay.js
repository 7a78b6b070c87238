// Place names, rumours and rules, and who passed each to whom.

import { go, h } from '../dom.js'
import { known, nameOf, remembered } from '../known.js'
import { playThrough } from '../player.js'
import { view } from '../view.js'
import { clock, counted, hopColour } from '../words.js'
import { fold, nothing, whyButton } from './parts.js'

/** @type {(query: {search: string}) => Promise<Record<string, {items: Item[], found: number}>>} */
const itemsOf = remembered('hearsay')
/** @type {(query: {key: string}) => Promise<Spread | null>} */
const spreadOf = remembered('spread')
/** @type {Spread | null} */
let latest = null

/** The spread that the map is to show, once it has come. */
export function chosenSpread() {
  if (!view.spread) return undefined
  spreadOf({ key: view.spread }).then(
    (spread) => {
      latest = spread
    },
    () => {}, // the panel says what went wrong
  )
  return latest?.key === view.spread ? latest : undefined
}

/** @param {string} key */
export async function playSpread(key) {
  const times = (await spreadOf({ key }))?.contacts.map(({ t }) => t)
  if (times && view.spread === key) playThrough(Math.min(...times), Math.max(...times))
}

/** @type {Record<string, string>} */
const HEADINGS = {
  labelled: 'Planted or coded',
  place: 'Place names',
  news: 'News',
  free_news: 'News in free words',
  rule: 'Rules',
}
/** @type {Record<string, string>} */
const KINDS = { place: 'place name', free_news: 'news of unknown truth', rule: 'rule', labelled: 'all with this label' }
/** @type {Record<string, string>} */
const ROOTS = { saw: ' witnessed it', said: ' said it untold', wrote: ' wrote it untold', told: ' was told it' }

/** @param {Item} item */
const kindOf = (item) => KINDS[item.kind] ?? (item.true ? 'true news' : 'false news')

/** @type {Panel} */
export const hearsay = {
  key: ({ t, spread, search }) => [spread, spread ? t : search],
  render: ({ t, spread, search }) => (spread ? oneItem(spread, t) : everyItem(search)),
}

/** @param {string} search */
async function everyItem(search) {
  const kinds = Object.entries(await itemsOf({ search })).filter(([, { found }]) => found)
  if (!kinds.length) return nothing(search ? 'Nothing matches.' : 'The run holds no place name, news or rule.')
  const passedOn = kinds.filter(([, { items }]) => items[0].depth).map(([kind]) => kind)
  const foremost = passedOn.includes('news') ? 'news' : (passedOn[0] ?? kinds[0][0])
  const folds = kinds.map(([kind, { items, found }]) => {
    const rest = found > items.length && nothing(`Search to find the other ${found - items.length}.`)
    const open = Boolean(search) || kind === foremost || kind === 'labelled'
    return fold(HEADINGS[kind], [items.map(row), rest], { open, count: found, key: `${kind} ${search}` })
  })
  return [h('p.note', {}, 'Over the whole run, the widest first. Pick one to see it spread.'), folds]
}

/** @param {Item} item */
function row(item) {
  return go(
    'row.item',
    { spread: item.key },
    h('b', {}, item.item),
    h('span.note', {}, `${kindOf(item)} · reached ${item.reach} · ${counted(item.depth, 'hop')}`),
    h('i.reach', { style: `width:${(100 * item.reach) / Object.keys(known.chronicle.people).length}%` }),
  )
}

/** @param {string} key @param {number} t */
async function oneItem(key, t) {
  const spread = await spreadOf({ key })
  const back = go('back', { spread: '' }, 'All hearsay')
  if (!spread) return [back, nothing('This run has no such name or rumour.')]
  const { contacts } = spread
  const rows = contacts.map(({ who, teller, hops, how, words, seq, t: when }) =>
    h(
      when > t ? 'li.contact.later' : 'li.contact',
      { 'data-look': who },
      h('i.hops', { style: `background:${hopColour(hops)}`, title: counted(hops, 'hop') }, hops),
      h(
        'div',
        {},
        h('b', {}, nameOf(who)),
        teller ? ` from ${nameOf(teller)}${how === 'read' ? '’s sign' : ''}` : ROOTS[how],
        words && h('p.note', {}, `“${words}”`),
      ),
      go('small.when', { t: when }, clock(when)),
      whyButton(seq),
    ),
  )
  const unplaced = contacts.filter(({ at }) => !at).length
  const reached = contacts.filter((contact) => contact.t <= t).length
  return [
    back,
    h(
      'div.portrait',
      {},
      h(
        'div',
        {},
        h('h2', {}, spread.item),
        h('p.note', {}, `${kindOf(spread)} · ${reached} of ${spread.reach} reached by now`),
      ),
      go('action', { spread: key }, 'Replay'),
    ),
    h('p.note', {}, 'A dot marks where each first met it, joined to the dot of its teller. Its colour is its hops.'),
    unplaced > 0 && h('p.note', {}, `The run holds no position for ${unplaced} of them.`),
    h('ol.lines', {}, rows),
  ]
}
