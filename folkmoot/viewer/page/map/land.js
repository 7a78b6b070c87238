// The ground: sea, shore, one terrace for each block of height, and what grew on it when the run began.

import { outline, softened } from './contours.js'
import { stamp } from './sprites.js'

/** @typedef {import('./camera.js').Camera} Camera */
/** `draw` takes a pen in metres. @typedef {{draw(pen: Pen, eye: Camera): void, isSea(spot: Spot): boolean, caveat: string, island?: Spot[]}} Ground */

const SEA = '#2f7096'
const SHALLOWS = [15, 9.5, 5]
const UNSEEN = '#55745a'
const SAND = '#e6d6a3'
const PLACE_CELL_M = 64
const BEACH_M = 2.5
const TERRACES = ['#7fb066', '#88b66a', '#92bc6e', '#9cc273', '#a7c879', '#b2ce80', '#bed489']
/** Below these zooms, such things would be specks. */
const LEAST_ZOOM = { grass: 7, other: 1.6 }

/** @param {string} text */
const bytesOf = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0))

/** @param {Land} land @returns {Ground} */
export function groundOf({ corner: [west, north], width, depth, sea_level, covers, ...grids }) {
  const [height, cover] = [bytesOf(grids.height), bytesOf(grids.cover)]
  const rise = softened(
    height.map((y) => Math.max(0, y - sea_level + 1)),
    depth,
  )
  const terraces = TERRACES.map((_, step) => outline(rise, depth, step + 0.5))
  const [coast] = terraces
  const unseen = covers.indexOf('unseen')
  const isSeen = Float32Array.from(cover, (kind) => Number(kind !== unseen))
  const horizon = cover.includes(unseen) ? outline(isSeen, depth, 0.5) : undefined

  /** @type {Ground['draw']} */
  const draw = (pen, eye) => {
    if (horizon) drawGrid(pen, eye)
    pen.save()
    pen.translate(west, north)
    if (horizon) pen.clip(horizon)
    const [from, to] = [eye.inWorld(0, 0), eye.inWorld(eye.width, eye.height)].map(inGrid)
    drawSurface(pen, from, to)
    // Where the seen land ends, there is no shore.
    if (horizon) Object.assign(pen, { lineWidth: 2 * BEACH_M + 2, strokeStyle: UNSEEN }).stroke(horizon)
    pen.restore()
    if (eye.zoom >= LEAST_ZOOM.other) drawGrowth(pen, from, to, eye.zoom)
  }

  /** @param {Spot} spot */
  const inGrid = ({ x, z }) => ({ x: x - west, z: z - north })

  /** @param {Pen} pen @param {Spot} from @param {Spot} to */
  function drawSurface(pen, from, to) {
    pen.fillStyle = SEA
    pen.fillRect(from.x, from.z, to.x - from.x, to.z - from.z)
    pen.lineJoin = 'round'
    for (const lineWidth of SHALLOWS) Object.assign(pen, { lineWidth, strokeStyle: '#7fd0d028' }).stroke(coast)
    Object.assign(pen, { lineWidth: 1, strokeStyle: '#e8f8f2a0' }).stroke(coast)
    terraces.forEach((terrace, step) => {
      pen.translate(0.15, 0.3)
      Object.assign(pen, { fillStyle: '#2f5a2a26' }).fill(terrace)
      pen.translate(-0.15, -0.3)
      Object.assign(pen, { fillStyle: TERRACES[step] }).fill(terrace)
    })
    pen.save()
    pen.clip(coast)
    Object.assign(pen, { lineWidth: 2 * BEACH_M, strokeStyle: SAND }).stroke(coast)
    pen.restore()
  }

  /** @param {Pen} pen @param {Spot} from @param {Spot} to @param {number} zoom */
  function drawGrowth(pen, from, to, zoom) {
    const bare = ['air', 'water', 'unseen', zoom < LEAST_ZOOM.grass && 'grass']
    const isDrawn = covers.map((name) => !bare.includes(name))
    for (let z = Math.max(0, Math.floor(from.z) - 2); z < Math.min(depth, to.z + 2); z++) {
      for (let x = Math.max(0, Math.floor(from.x) - 2); x < Math.min(width, to.x + 2); x++) {
        const kind = cover[x * depth + z]
        if (isDrawn[kind]) stamp(pen, covers[kind], { x: west + x + wobble(x, z), z: north + z + wobble(z, x) }, zoom)
      }
    }
  }
  return {
    draw,
    isSea: ({ x, z }) => covers[cover[Math.floor(x - west) * depth + Math.floor(z - north)]] === 'water',
    caveat: horizon
      ? 'The land is as the bots first saw it. The bare grid is land that nobody saw.'
      : 'Woods and rocks are as at the start.',
    // The home island is the square at the western end.
    island: horizon ? undefined : [0.15, 0.85].map((share) => ({ x: share * depth, z: share * depth })),
  }
}

/** @type {Ground} */
export const NO_GROUND = { draw: drawGrid, isSea: () => false, caveat: 'The run holds no terrain.' }

/** Somewhere within the block, so that woods do not stand in rows. @param {number} one @param {number} other */
const wobble = (one, other) => Math.abs(Math.sin(one * 12.99 + other * 78.23) * 437.5) % 1

/** For a run that holds no terrain: the squares that place names belong to. @param {Pen} pen @param {Camera} eye */
function drawGrid(pen, eye) {
  const [from, to] = [eye.inWorld(0, 0), eye.inWorld(eye.width, eye.height)]
  const step = PLACE_CELL_M
  pen.fillStyle = UNSEEN
  pen.fillRect(from.x, from.z, to.x - from.x, to.z - from.z)
  pen.fillStyle = '#ffffff38'
  for (let x = Math.ceil(from.x / step) * step; x < to.x; x += step)
    pen.fillRect(x, from.z, 1 / eye.zoom, to.z - from.z)
  for (let z = Math.ceil(from.z / step) * step; z < to.z; z += step)
    pen.fillRect(from.x, z, to.x - from.x, 1 / eye.zoom)
}
