// The ground is costly to paint and seldom changes, so a picture of it is kept.

import { penOf } from '../dom.js'
import { Camera, camera } from './camera.js'

/** While the camera moves, the picture reaches this far beyond each edge, and is slid and stretched while it serves. */
const MARGIN_PIXELS = 160
const MOST_STRETCH = 1.3
const STILL_FRAMES = 8

const picture = document.createElement('canvas')
const eye = new Camera()
const last = { picture: '', camera: '', stillFor: STILL_FRAMES }

/** Call it every frame. @returns whether the camera has been still for a while */
export function hasSettled() {
  last.stillFor = camera.key === last.camera || !last.camera ? last.stillFor + 1 : 0
  last.camera = camera.key
  return last.stillFor >= STILL_FRAMES
}

export function forgetScenery() {
  last.picture = ''
}

/** @param {Pen} pen in pixels @param {(pen: Pen, eye: Camera) => void} drawGround */
export function drawScenery(pen, drawGround) {
  const isStill = last.stillFor >= STILL_FRAMES
  if (isStill || !last.picture ? last.picture !== camera.key : !serves()) {
    const [margins, { x, z, zoom, width, height }] = [isStill ? 0 : 2 * MARGIN_PIXELS, camera]
    Object.assign(eye, { x, z, zoom, width: width + margins, height: height + margins })
    last.picture = camera.key
    const brush = penOf(picture, eye.width, eye.height)
    eye.apply(brush)
    drawGround(brush, eye)
  }
  const [left, top, right, bottom] = edges()
  pen.drawImage(picture, left, top, right - left, bottom - top)
}

const edges = () => [eye.inWorld(0, 0), eye.inWorld(eye.width, eye.height)].flatMap((corner) => camera.onScreen(corner))

function serves() {
  const [left, top, right, bottom] = edges()
  return (
    left <= 0 && top <= 0 && right >= camera.width && bottom >= camera.height && camera.zoom < eye.zoom * MOST_STRETCH
  )
}
