// The map, layer upon layer. It is drawn again only when something on it has changed.

import { h, morph, part, penOf } from '../dom.js'
import { ask, isAlive, known } from '../known.js'
import { chosenSpread } from '../panels/hearsay.js'
import { player } from '../player.js'
import { figuresAt, reelAt } from '../reels.js'
import { view } from '../view.js'
import { clamp, clock, hopColour } from '../words.js'
import { showBubbles } from './bubbles.js'
import { camera, spotOf } from './camera.js'
import { drawDeeds, drawFigure, STALE_SECONDS, stature } from './folk.js'
import { listenForGestures } from './gestures.js'
import { Labels } from './labels.js'
import { groundOf, NO_GROUND } from './land.js'
import { darknessAt, drawNight } from './night.js'
import { drawScenery, forgetScenery, hasSettled } from './scenery.js'
import { drawStructures, nameAt, openHouses, structureAt, structuresAt, writePlaces } from './settlement.js'
import { drawSpread } from './spread.js'

const CLOSE_ZOOM = 14
const canvas = /** @type {HTMLCanvasElement} */ (part('map'))
let ground = NO_GROUND
const drawn = { built: '', all: '', spread: '', reel: /** @type {Reel | undefined} */ (undefined) }
/** @type {Figure[]} */
let figures = []
/** @type {Structure[]} */
let structures = []
/** @type {number[] | null} */
let pointer = null
let sought = ''
let wasFollowed = ''
/** @type {string | null} */
let linkedCamera = null

export async function fetchLand() {
  /** @type {Land | null} */
  const land = await ask('land')
  if (!land) return
  ground = groundOf(land)
  drawn.all = ''
  forgetScenery()
}

/** @param {(changes: Partial<View>) => void} navigate */
export function setUpMap(navigate) {
  const measure = () => Object.assign(camera, { width: canvas.clientWidth, height: canvas.clientHeight })
  measure()
  new ResizeObserver(measure).observe(canvas)
  part('zoom-in').onclick = () => camera.zoomBy(1.5)
  part('zoom-out').onclick = () => camera.zoomBy(1 / 1.5)
  part('zoom-fit').onclick = () => {
    view.follow = false
    fitMap()
  }
  listenForGestures(canvas, {
    drag: () => Object.assign(view, { follow: false }),
    hover: (at) => {
      pointer = at
    },
    tap: (left, top) => {
      const thing = thingAt(left, top)
      if (thing) navigate(thing.leadsTo)
    },
  })
}

/** Frame the houses that the run comes to have; with few, the island of a village, or else its people or places. */
function fitMap() {
  const houses = known.chronicle.structures.filter(({ what }) => what === 'house').map(({ at }) => spotOf(at))
  const island = known.run.scenario === 'village' ? ground.island : undefined
  const places = known.chronicle.places.map(({ at }) => spotOf(at))
  camera.frame(houses.length > 9 ? houses : (island ?? (figures.length ? figures : places)), 0.06)
}

/** @param {string | null} text */
export function placeCamera(text) {
  camera.text = text ?? ''
  linkedCamera = text
}

/** Go close to a villager, once the moment being jumped to is there. @param {string} who */
export function lookAt(who) {
  sought = who
}

/** @param {number} seconds since the last frame @returns whether the map shows the view's moment */
export function showMap(seconds) {
  const reel = reelAt(view.t)
  if (!reel) return false
  const spread = chosenSpread()
  figures = figuresAt(reel, view.t).sort((one, other) => one.z - other.z)
  steer(reel, spread)
  camera.ease(seconds)
  const wanted = [camera.key, hasSettled(), view.t, view.who, pointer, known.stamp, spread?.key, spread?.reach].join()
  if (wanted !== drawn.all || reel !== drawn.reel) draw(reel, spread)
  Object.assign(drawn, { all: wanted, reel })
  return true
}

/** @param {Reel} reel @param {Spread | undefined} spread */
function steer(reel, spread) {
  const isLinked = camera.text === linkedCamera
  if (!camera.isPlaced) fitMap()
  const fix = reel.people[sought]?.track.findLast(([t]) => t <= view.t)
  if (fix) {
    view.follow &&= sought === view.who
    camera.glideTo({ x: fix[1], z: fix[2], zoom: Math.max(camera.aim.zoom, CLOSE_ZOOM) })
  }
  sought = ''
  if (!view.spread || spread) linkedCamera = null
  const followed = view.follow && figures.find(({ who }) => who === view.who)
  // One who is picked is approached, unless a link has placed the camera. After that the zoom is the viewer's own.
  const zoom = wasFollowed === view.who || isLinked ? camera.aim.zoom : Math.max(camera.aim.zoom, CLOSE_ZOOM)
  wasFollowed = followed ? view.who : ''
  if (followed) camera.glideTo({ x: followed.x, z: followed.z, zoom })
  else if (spread && spread.key !== drawn.spread && !isLinked)
    camera.frame(
      spread.contacts.flatMap(({ at }) => (at ? spotOf(at) : [])),
      0.05,
    )
  drawn.spread = spread?.key ?? ''
}

/** @param {Reel} reel @param {Spread | undefined} spread */
function draw(reel, spread) {
  const { t } = view
  const pen = penOf(canvas, camera.width, camera.height)
  const labels = new Labels()
  // Quick playback would leave no time to read, so things linger, up to the half minute that a reel looks back.
  const lasts = clamp(player.playing ? player.speed * 2 : 0, 8, 30)
  const reached = spread?.contacts.filter((contact) => contact.t <= t) ?? []
  const halos = new Map(reached.map(({ who, hops }) => [who, hopColour(hops)])).set(view.who, '#ffffff')

  const built = `${known.run.edition} ${known.chronicle.structures.findLastIndex((each) => each.t <= t)}`
  if (built !== drawn.built) [structures, drawn.built] = [structuresAt(t), built]
  drawScenery(pen, ground.draw)
  pen.save()
  camera.apply(pen)
  drawStructures(pen, structures)
  openHouses(pen, structures, figures)
  pen.restore()
  drawNight(pen, darknessAt(t), structures)
  writePlaces(pen, t)
  if (spread) drawSpread(pen, reached, t, player.speed)
  drawDeeds(pen, reel, t, lasts / 2)
  const visible = figures.filter((figure) => camera.sees(figure, 4))
  for (const figure of visible) drawFigure(pen, figure, t, halos.get(figure.who), ground.isSea(figure))

  for (const { offsetLeft, offsetTop, offsetWidth, offsetHeight } of [part('masthead'), part('tools')]) {
    labels.claim(offsetLeft, offsetTop, offsetWidth, offsetHeight)
  }
  showBubbles(reel, spread ? [] : figures, lasts, labels)
  for (const figure of visible.toSorted((one, other) => +halos.has(other.who) - +halos.has(one.who))) {
    const [x, y] = camera.onScreen(figure)
    const isNamed = halos.has(figure.who) || (!spread && (camera.zoom > 3.5 || Boolean(known.run.credit)))
    if (isNamed) labels.write(pen, figure.name, x, y + 11, { size: 11.5, colour: halos.get(figure.who) ?? '#fff' })
  }
  showTip()
  morph(part('caveat'), caveat())
}

function caveat() {
  const unplaced = Object.values(known.chronicle.people).filter((each) => isAlive(each, view.t)).length - figures.length
  return [
    known.run.credit ? 'The source gives only each villager’s last 64 m square. ' : 'Walks are interpolated. ',
    ground.caveat,
    unplaced > 0 && ` ${unplaced} of the living cannot be placed.`,
  ]
}

/** @param {number} left @param {number} top */
function figureAt(left, top) {
  /** @param {Figure} figure */
  const distance = (figure) => {
    const [x, y] = camera.onScreen(figure)
    return Math.hypot(x - left, y - stature() / 2 - top)
  }
  return figures.filter((each) => distance(each) < stature()).sort((one, other) => distance(one) - distance(other))[0]
}

/**
 * What is under a point of the screen, and where a tap on it leads.
 * @param {number} left @param {number} top
 * @returns {{title: string, detail?: string, leadsTo: Partial<View>} | undefined}
 */
function thingAt(left, top) {
  const figure = figureAt(left, top)
  if (figure) {
    const detail = view.t - figure.seen > STALE_SECONDS ? `last placed at ${clock(figure.seen)}` : figure.doing
    return { title: figure.name, detail, leadsTo: { who: figure.who, tab: 'people' } }
  }
  const place = nameAt(left, top, view.t)
  if (place) {
    const detail = 'the name most spoken in this 64 m square so far'
    return { title: place.name, detail, leadsTo: { spread: place.key, tab: 'hearsay' } }
  }
  const built = structureAt(structures, camera.inWorld(left, top), view.t)
  return (
    built && { title: built.text, detail: built.words && `“${built.words}”`, leadsTo: { why: built.seq, tab: 'why' } }
  )
}

function showTip() {
  const tip = part('tip')
  const [left, top] = pointer ?? [NaN, NaN]
  const thing = thingAt(left, top)
  tip.hidden = !thing
  canvas.style.cursor = thing ? 'pointer' : ''
  if (!thing) return
  morph(tip, [h('b', {}, thing.title), thing.detail])
  tip.style.translate = `${Math.min(left + 14, camera.width - tip.offsetWidth - 4)}px ${top + 16}px`
}
