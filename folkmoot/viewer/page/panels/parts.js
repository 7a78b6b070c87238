// The pieces that several panels are made of.

import { go, h } from '../dom.js'
import { isVeiled } from '../known.js'
import { clock, colourOf } from '../words.js'

/** @param {string | null} who */
export const dot = (who) => h('i.dot', { style: `background:${colourOf(who)}` })

/** @param {number} seq */
export const whyButton = (seq) => go('small.why', { why: seq, tab: 'why' }, 'Why?')

/** @param {Child[]} words */
export const nothing = (...words) => h('p.nothing', {}, words)

/** @param {Entry} entry @param {Child[]} more */
export function entryItem(entry, ...more) {
  return h(
    'li.entry',
    { 'data-kind': entry.kind, 'data-look': entry.who },
    entry.who
      ? go('who', { who: entry.who, tab: 'people' }, dot(entry.who), h('span.unseen', {}, 'Open villager'))
      : dot(null),
    h(
      'div',
      {},
      h('p', {}, entry.text),
      entry.words && h('q', {}, entry.words),
      entry.source && fold('The line as written', h('pre', {}, entry.source), { key: `line ${entry.seq}` }),
      entry.note && h('p.note', {}, entry.note),
      h(
        'div.links',
        {},
        go('small.when', { t: entry.t }, clock(entry.t)),
        whyButton(entry.seq),
        entry.call && !isVeiled() && go('small', { call: entry.call.join('/') }, 'Prompt'),
        Object.entries(entry.spreads).map(([what, spread]) => go('small', { spread, tab: 'hearsay' }, `Trace ${what}`)),
        more,
      ),
    ),
  )
}

/** @param {[string, Child][]} pairs */
export const facts = (pairs) =>
  h(
    'dl',
    {},
    pairs.map(([name, value]) => [h('dt', {}, name), h('dd', {}, value)]),
  )

/**
 * A fold stays as the user left it for as long as its key is the same.
 * @param {string} title @param {Child} content @param {{open?: boolean, count?: number, key?: string}} how
 */
export const fold = (title, content, { open = false, count, key = title } = {}) =>
  h('details', { open, 'data-key': key }, h('summary', {}, title, h('span.count', {}, count)), content)

/** The titles of the folds that the user has open. @type {Set<string | undefined>} */
export const opened = new Set()

/** @param {Event} event */
function noteToggle({ target }) {
  if (target instanceof HTMLDetailsElement) opened[target.open ? 'add' : 'delete'](target.dataset.key)
}
document.addEventListener('toggle', noteToggle, true)

/** A fold that is costly to fill, and so is empty while shut. @param {string} title @param {() => Child} fill @param {number} [count] */
export const lazyFold = (title, fill, count) =>
  fold(title, opened.has(title) && fill(), { open: opened.has(title), count })
