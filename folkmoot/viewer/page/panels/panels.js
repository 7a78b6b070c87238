// The side of the page. A panel is made again when what it depends on has changed, one request at a time.

import { go, morph, part } from '../dom.js'
import { hidesFuture, known } from '../known.js'
import { player } from '../player.js'
import { view } from '../view.js'
import { call } from './call.js'
import { feed } from './feed.js'
import { hearsay } from './hearsay.js'
import { nothing } from './parts.js'
import { people } from './people.js'
import { run } from './run.js'
import { villager } from './villager.js'
import { why } from './why.js'

/** @type {Record<string, Panel>} */
const TABS = { feed, people, why, hearsay, run }
const REFRESH_MS = 700
const PATIENCE_MS = 250

const body = part('panel')
const search = /** @type {HTMLInputElement} */ (part('search'))
const shown = { subject: '', key: '', at: 0 }
/** @type {{panel: Panel} | null} */
let underWay = null
let isPressed = false

// What is under a finger must not change before the finger lifts.
body.onpointerdown = () => {
  isPressed = true
}
for (const lift of ['pointerup', 'pointercancel']) {
  addEventListener(lift, () => {
    isPressed = false
  })
}

function chosenPanel() {
  if (view.call) return call
  return view.tab === 'people' && view.who ? villager : Object.hasOwn(TABS, view.tab) ? TABS[view.tab] : feed
}

/** @param {number} now @returns whether the panel shows the view */
export function showPanel(now) {
  const panel = chosenPanel()
  const subject = JSON.stringify([{ ...view, t: 0, follow: false }, known.run.edition])
  const own = panel.key(view)
  if (!own) return false
  const key = JSON.stringify([own, subject, known.stamp, known.run.events])
  const isResting = subject === shown.subject && (isPressed || (player.playing && now - shown.at < REFRESH_MS))
  if ((key !== shown.key || underWay) && underWay?.panel !== panel && !isResting) fill(panel, { subject, key, at: now })
  return key === shown.key
}

/** @param {Panel} panel @param {typeof shown} wanted */
async function fill(panel, wanted) {
  const { veiled } = view
  const mine = { panel }
  underWay = mine
  showTabs(panel)
  if (body.dataset.veiled !== String(veiled)) body.replaceChildren()
  body.dataset.veiled = String(veiled)
  const waiting = setTimeout(() => underWay === mine && body.setAttribute('aria-busy', 'true'), PATIENCE_MS)
  const content = await (async () => panel.render({ ...view }))().catch((error) => nothing(error.message))
  clearTimeout(waiting)
  if (underWay !== mine) return
  underWay = null
  body.removeAttribute('aria-busy')
  if (veiled !== view.veiled) return
  morph(body, content)
  if (wanted.subject !== shown.subject) body.scrollTop = 0
  Object.assign(shown, wanted)
}

/** @param {Panel} panel */
function showTabs(panel) {
  const tabs = Object.keys(TABS).filter((tab) => tab !== 'hearsay' || !known.chronicle.table)
  morph(
    part('tabs'),
    tabs.map((tab) => go(tab === view.tab ? 'tab.on' : 'tab', { tab }, tab === 'why' ? 'why?' : tab)),
  )
  search.hidden = !(panel === feed || panel === people || (panel === hearsay && !view.spread))
  search.placeholder =
    panel === people ? 'Find by name' : panel === feed && hidesFuture() ? 'Search up to now' : 'Search the whole run'
}
