// One loop draws whatever the view and the run now are. Everything else only changes the view.

import { followAddress, readAddress, writeAddress } from './address.js'
import { part } from './dom.js'
import { catchUp, hasRoles, isCurrent, known, Refusal, readMeter, stateNow } from './known.js'
import { camera } from './map/camera.js'
import { fetchLand, lookAt, placeCamera, setUpMap, showMap } from './map/map.js'
import { showMasthead } from './masthead.js'
import { playSpread } from './panels/hearsay.js'
import { showPanel } from './panels/panels.js'
import { advance, goLive, jumpTo, leaveStretch, player, togglePlay } from './player.js'
import { reelAt, wind } from './reels.js'
import { showTable, tableAt } from './table.js'
import { setUpTimeline, showTimeline } from './timeline.js'
import { view, viewInLink } from './view.js'

const POLL_MS = 1500
const METER_EVERY = 3
const LAND_EVERY = 30

const search = /** @type {HTMLInputElement} */ (part('search'))
const veil = /** @type {HTMLInputElement} */ (part('veil').firstElementChild)

/** @param {Partial<View>} changes */
function change({ t, ...changes }) {
  if (changes.tab && changes.tab !== view.tab) view.search = ''
  if (changes.tab) view.call = ''
  // A search keeps its page while its results are visited.
  Object.assign(view, view.search && t !== undefined ? {} : { page: 0 }, changes)
  // The map is dimmed for a rumour only while its panel is open.
  if (view.tab !== 'hearsay') view.spread = ''
  if (!view.spread) leaveStretch()
  if (t !== undefined) jumpTo(t)
  else if (changes.spread) playSpread(changes.spread).catch(complain)
  if (search.value !== view.search) search.value = view.search
  veil.checked = view.veiled
  if (known.stamp && !isCurrent()) catchUp().catch(complain)
}

/** A change that the browser's Back undoes. @param {Partial<View>} changes */
function navigate(changes) {
  writeAddress()
  change(changes)
  writeAddress('pushState')
}

/** Show what a link holds, unless it was made in another run. @param {URLSearchParams} link @returns whether it did */
function openLink(link) {
  const isForeign = (link.get('run') ?? known.run.id) !== known.run.id
  part('foreign').hidden = !isForeign
  if (isForeign) {
    link.delete('run')
    part('foreign-open').onclick = () => openLink(link)
    return false
  }
  change(viewInLink(link))
  player.playing = false
  placeCamera(link.get('camera'))
  return true
}

/** @param {unknown} error */
function complain(error) {
  if (!(error instanceof Refusal)) throw error
  part('trouble').textContent = error.message
  part('trouble').hidden = false
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  const button = target instanceof Element && target.closest('[data-go]')
  if (!button) return
  /** @type {Partial<View>} */
  const changes = JSON.parse(button.getAttribute('data-go') ?? '')
  navigate(changes)
  if (changes.t !== undefined) player.playing = false
  const place = button.closest('[data-look]')?.getAttribute('data-look')
  if (place && changes.t !== undefined) lookAt(place)
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const focus = event.target instanceof Element ? event.target : document.body
  if (event.ctrlKey || event.metaKey || event.altKey || focus.matches('#search, select')) return
  if (event.key === ' ' && focus.matches('button, summary, [type=checkbox]')) return
  const step = event.shiftKey ? 300 : 10
  /** @type {Record<string, () => void>} */
  const keys = {
    ' ': togglePlay,
    ArrowLeft: () => jumpTo(view.t - step),
    ArrowRight: () => jumpTo(view.t + step),
    '+': () => camera.zoomBy(1.5),
    '=': () => camera.zoomBy(1.5),
    '-': () => camera.zoomBy(1 / 1.5),
    0: () => part('zoom-fit').click(),
    f: () => change({ follow: !view.follow }),
    h: toggleCinema,
    Escape: () => change({ who: '', follow: false, spread: '', call: '' }),
  }
  if (!Object.hasOwn(keys, event.key)) return
  event.preventDefault()
  keys[event.key]()
}

const toggleCinema = () => document.body.classList.toggle('cinema')

async function copyLink() {
  writeAddress()
  const copied = await navigator.clipboard.writeText(location.href).then(
    () => true,
    () => false,
  )
  part('link').textContent = copied ? 'Copied' : 'See the address'
  setTimeout(() => part('link').replaceChildren('Copy link'), 1500)
}

function listen() {
  addEventListener('click', onClick)
  addEventListener('keydown', onKey)
  followAddress(openLink)
  part('foreign-dismiss').onclick = () => part('foreign').setAttribute('hidden', '')
  search.oninput = () => change({ search: search.value })
  veil.onchange = () => change({ veiled: veil.checked })
  part('cinema').onclick = toggleCinema
  part('link').onclick = copyLink
  setUpTimeline((mark) => {
    player.playing = false
    navigate({ t: mark.t, why: mark.seq, tab: 'why' })
    lookAt(mark.who ?? '')
  })
}

/** A finished run is polled too, since `resume` can lengthen it. A hidden tab is not. */
async function pollForEver() {
  for (let round = 0; ; round++) {
    if (!document.hidden) await poll(round).catch(complain)
    await new Promise((wake) => {
      document.onvisibilitychange = wake
      setTimeout(wake, POLL_MS)
    })
  }
}

/** @param {number} round */
async function poll(round) {
  const before = known.run.phase
  if (round) await catchUp()
  const { state, phase, world } = known.run
  const isRunning = state === 'running'
  if (known.standing ? isRunning && round % METER_EVERY === 0 : state !== 'finished') await readMeter()
  if (world === 'minecraft' && round && (phase !== before || (isRunning && round % LAND_EVERY === 0))) await fetchLand()
  part('trouble').hidden = true
}

let lastFrame = 0

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame)
  const seconds = Math.min(0.25, (now - lastFrame) / 1000)
  const { table } = known.chronicle
  lastFrame = now
  document.body.classList.toggle('veiling', !isCurrent())
  document.body.classList.toggle('seated', Boolean(table))
  part('table').hidden = !tableAt(view.t)
  part('veil').hidden = !hasRoles()
  if (!isCurrent()) return
  // Time waits for its reel, so that nothing is skipped.
  if (table || reelAt(view.t) || view.t > known.run.end) advance(seconds)
  if (!table && part('trouble').hidden) wind(view.t, player.playing).catch(complain)
  const isPanelShown = showPanel(now)
  const isMapShown = table || showMap(seconds)
  showTheRest()
  document.body.dataset.shown = isPanelShown && isMapShown ? String(view.t) : ''
}

let shown = ''

function showTheRest() {
  const wanted = JSON.stringify([
    view.t,
    player,
    known.stamp,
    known.run,
    known.standing,
    stateNow(),
    part('marks').clientWidth,
  ])
  if (wanted === shown) return
  shown = wanted
  showTimeline()
  showMasthead()
  const table = tableAt(view.t)
  if (table) showTable(table)
}

async function start() {
  await Promise.all([fetchLand(), catchUp()])
  document.title = `${known.run.name} · Folkmoot`
  setUpMap(navigate)
  if (known.run.scenario !== 'village') player.speed = 1
  veil.checked = view.veiled
  const link = readAddress()
  const hasMoment = openLink(link) && link.has('t')
  if (!hasMoment && known.run.state === 'running') goLive()
  else if (!hasMoment) {
    jumpTo(known.chronicle.opening)
    player.playing = !matchMedia('(prefers-reduced-motion)').matches
  }
  listen()
  requestAnimationFrame(frame)
  pollForEver()
}

start().catch(complain)
