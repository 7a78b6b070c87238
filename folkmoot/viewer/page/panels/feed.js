// What has just happened, the latest first; or what a search finds in the whole run.

import { go, h } from '../dom.js'
import { ask, hidesFuture, known } from '../known.js'
import { counted } from '../words.js'
import { entryItem, nothing } from './parts.js'

const TOPICS = ['deeds', 'speech', 'trade', 'work', 'thoughts']
const AT_THE_TABLE = ['deeds', 'speech', 'thoughts']

/** @type {Panel} */
export const feed = {
  key: ({ t, search }) => [search.trim(), (hidesFuture() || !search.trim()) && t],

  async render({ t, topics, search, page }) {
    /** @type {{entries: Entry[], found: number | null, more: boolean}} */
    const { entries, found, more } = await ask('feed', { t, topics, search, page: Math.floor(page) })
    const chosen = topics.split(',').filter(Boolean)
    const chips = (known.chronicle.table ? AT_THE_TABLE : TOPICS).map((topic) => {
      const toggled = chosen.includes(topic) ? chosen.filter((each) => each !== topic) : [...chosen, topic]
      const chip = go('chip', { topics: toggled.join() }, topic)
      chip.setAttribute('aria-pressed', String(chosen.includes(topic)))
      return chip
    })
    const [back, onward] = found === null ? ['Later', 'Earlier'] : ['Earlier', 'Later']
    return [
      h('div.chips', {}, chips),
      found !== null &&
        h(
          'p.note',
          {},
          counted(found, 'match', 'matches'),
          ` of these kinds ${hidesFuture() ? 'so far' : 'in the whole run'}`,
        ),
      page > 0 && go('more', { page: page - 1 }, back),
      h(
        'ol.entries',
        {},
        entries.map((entry) => entryItem(entry)),
      ),
      more && go('more', { page: page + 1 }, onward),
      found === null && !entries.length && nothing('Nothing of these kinds has happened yet.'),
    ]
  },
}
