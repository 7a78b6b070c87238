// The bar at the foot: play, speed, scrubbing,
// and a mark for each death, birth, marriage, broken agreement and intervention.

import { h, morph, part, penOf } from './dom.js'
import { hidesFuture, isVeiled, known, stateNow } from './known.js'
import { darknessAt } from './map/night.js'
import { goLive, jumpTo, player, SPEEDS, togglePlay } from './player.js'
import { view } from './view.js'
import { clamp, clock } from './words.js'

/** @type {Record<string, {label: string, colour: string, y: number, shape: string}>} */
const MARKS = {
  agreement_settled: { label: 'broken agreement', colour: '#c9a25c', y: 25, shape: 'M-.6-3h1.2v6h-1.2z' },
  intervened: { label: 'intervention', colour: '#7cc4ff', y: 24, shape: 'M-4-4h8L0 4z' },
  marriage: { label: 'marriage', colour: '#f59ac6', y: 15, shape: 'M0 4C-8-1-3-7 0-2.5 3-7 8-1 0 4z' },
  birth: { label: 'birth', colour: '#7fdca4', y: 6, shape: 'M-3 0a3 3 0 1 0 6 0a3 3 0 1 0-6 0' },
  death: { label: 'death', colour: '#ff6b5e', y: 6, shape: 'M0-5 4.5 0 0 5-4.5 0z' },
}
const INSET = 8
const FIRST_SPAN = 300
const BAR = { y: 32, height: 10 }

const canvas = /** @type {HTMLCanvasElement} */ (part('marks'))
const scrub = /** @type {HTMLInputElement} */ (part('scrub'))
const speed = /** @type {HTMLSelectElement} */ (part('speed'))
let width = 0
let drawn = ''

/** The length of a game whose roles are hidden would tell how near its end is, so the bar doubles as it fills. */
function length() {
  if (isVeiled()) return FIRST_SPAN * 2 ** Math.max(0, Math.ceil(Math.log2(view.t / FIRST_SPAN)))
  return Math.max(1, known.run.end, known.run.state === 'finished' ? 0 : known.run.duration)
}

const horizon = () => (hidesFuture() ? view.t : known.run.end)
const marksShown = () => known.chronicle.marks.filter((mark) => mark.t <= horizon() || mark.kind === 'intervened')
/** @param {number} t */
const xOf = (t) => INSET + ((width - 2 * INSET) * t) / length()

/** @param {(mark: Entry) => void} onMark */
export function setUpTimeline(onMark) {
  speed.append(...SPEEDS.map((each) => h('option', { value: each }, `${each}×`)))
  speed.onchange = () => Object.assign(player, { speed: +speed.value, live: false })
  scrub.oninput = () => jumpTo(+scrub.value)
  part('play').onclick = togglePlay
  part('live').onclick = goLive
  canvas.onpointermove = (event) => showTip(markNear(event))
  canvas.onpointerleave = () => showTip()
  canvas.onclick = (event) => {
    const mark = markNear(event)
    if (mark) onMark(mark)
    else jumpTo(((event.offsetX - INSET) / (width - 2 * INSET)) * length())
  }
  width = canvas.clientWidth
  new ResizeObserver(() => {
    width = canvas.clientWidth
  }).observe(canvas)
}

export function showTimeline() {
  const { run } = known
  if (+speed.value !== player.speed) speed.value = String(player.speed)
  scrub.max = String(length())
  scrub.value = String(view.t)
  scrub.ariaValueText = clock(view.t)
  part('play').ariaLabel = player.playing ? 'Pause' : 'Play'
  part('live').hidden = run.state !== 'running' || stateNow().state === 'unknown'
  part('live').ariaPressed = String(player.live)
  morph(part('time'), [h('b', {}, clock(view.t)), !isVeiled() && h('span', {}, ` / ${clock(run.end)}`)])
  const wanted = `${width} ${known.stamp} ${run.end} ${run.state} ${isVeiled() ? view.t : marksShown().length}`
  if (wanted !== drawn) draw()
  drawn = wanted
}

function draw() {
  const pen = penOf(canvas, width, canvas.clientHeight)
  pen.save()
  pen.beginPath()
  pen.roundRect(INSET, BAR.y, width - 2 * INSET, BAR.height, 5)
  pen.fillStyle = '#222c35'
  pen.fill()
  pen.clip()
  for (let x = INSET; x < xOf(isVeiled() ? view.t : known.run.end); x++) {
    const light = 1 - darknessAt(((x - INSET) / (width - 2 * INSET)) * length())
    pen.fillStyle = `rgb(${48 + 62 * light} ${62 + 78 * light} ${104 + 32 * light})`
    pen.fillRect(x, BAR.y, 1.5, BAR.height)
  }
  pen.restore()
  const legend = Object.entries(MARKS).map(([kind, { label, colour, y, shape }]) => {
    const marks = marksShown().filter((mark) => mark.kind === kind)
    const path = new Path2D()
    for (const mark of marks) path.addPath(new Path2D(shape), { e: xOf(mark.t), f: y })
    pen.fillStyle = colour
    pen.fill(path)
    const icon = h('svg', { viewBox: '-6 -6 12 12' }, h('path', { d: shape, fill: colour }))
    return marks.length > 0 && h('li', {}, icon, `${marks.length} ${label}${marks.length === 1 ? '' : 's'}`)
  })
  morph(part('legend'), legend.reverse())
}

/** @param {MouseEvent} event */
function markNear({ offsetX, offsetY }) {
  /** @param {Entry} mark */
  const distance = (mark) => Math.hypot(xOf(mark.t) - offsetX, MARKS[mark.kind].y - offsetY)
  const near = marksShown().filter((mark) => mark.kind in MARKS && distance(mark) < 9)
  return near.sort((one, other) => distance(one) - distance(other))[0]
}

/** @param {Entry} [mark] */
function showTip(mark) {
  const tip = part('mark-tip')
  tip.hidden = !mark
  if (!mark) return
  tip.textContent = `${clock(mark.t)} · ${mark.text}`
  tip.style.left = `${clamp(xOf(mark.t) - tip.offsetWidth / 2, 0, width - tip.offsetWidth)}px`
}
