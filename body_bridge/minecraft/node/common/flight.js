// How a loose item moves, by the game's figures. The server moves items by it, and the bots aim by it.

const { Vec3 } = require('vec3')

/** In blocks and ticks. */
const [GRAVITY, DRAG, GROUND_FRICTION, THROW_SPEED, THROW_LIFT] = [0.04, 0.98, 0.6, 0.3, 0.1]
const HALF_WIDTH_M = 0.125
const EYE_M = 1.62
const HAND_M = EYE_M - 0.3
/** A player takes what touches its own box, grown by a block sideways and by half a block up and down. */
const PICKUP = { sideways: 0.3 + 1 + HALF_WIDTH_M, below: 0.5 + 2 * HALF_WIDTH_M, above: 1.8 + 0.5 }

/** @typedef {{position: Vec3, velocity: Vec3}} Flying */
/** @typedef {(at: Vec3) => {name: string, boundingBox: string} | null} BlockAt */

/** @param {BlockAt} blockAt @param {Vec3} at */
const isSolid = (blockAt, at) => blockAt(at.floored())?.boundingBox !== 'empty'

/** One tick. Says whether the item has come to rest. @param {Flying} item @param {BlockAt} blockAt */
function fly({ position, velocity }, blockAt) {
  if (isSolid(blockAt, position)) {
    position.y = Math.floor(position.y) + 1
    return false
  }
  const isAfloat = blockAt(position.floored())?.name === 'water'
  if (isAfloat) velocity.y = blockAt(position.floored().offset(0, 1, 0))?.name === 'water' ? 0.06 : 0
  else velocity.y -= GRAVITY
  const isBlocked = isSolid(blockAt, position.offset(0, velocity.y, 0))
  const isDown = isAfloat ? !velocity.y : isBlocked && velocity.y < 0
  if (!isBlocked) position.y += velocity.y
  else if (isDown) position.y = Math.floor(position.y)
  if (isBlocked) velocity.y = 0
  for (const step of [new Vec3(velocity.x, 0, 0), new Vec3(0, 0, velocity.z)]) {
    const edge = position.plus(step).offset(Math.sign(step.x) * HALF_WIDTH_M, 0, Math.sign(step.z) * HALF_WIDTH_M)
    if (isSolid(blockAt, edge)) velocity.subtract(step)
    else position.add(step)
  }
  const slowing = DRAG * (isDown ? GROUND_FRICTION : 1)
  velocity.set(velocity.x * slowing, velocity.y * DRAG, velocity.z * slowing)
  return isDown && Math.hypot(velocity.x, velocity.z) < 0.005
}

/** @param {Vec3} feet @param {Vec3} gaze of length 1 @returns {Flying} */
const thrown = (feet, gaze) => ({
  position: feet.offset(0, HAND_M, 0),
  velocity: gaze.scaled(THROW_SPEED).offset(0, THROW_LIFT, 0),
})

/** How far a player stands from being able to pick an item up: below 0, it can. @param {Vec3} feet @param {Vec3} item */
function pickupGap(feet, item) {
  const { x, y, z } = item.minus(feet)
  return Math.max(Math.abs(x) - PICKUP.sideways, Math.abs(z) - PICKUP.sideways, y - PICKUP.above, -y - PICKUP.below)
}

/** From a player's eyes to the nearest point of a block. @param {Vec3} feet @param {Vec3} at */
function reachTo(feet, at) {
  const eye = feet.offset(0, EYE_M, 0)
  return eye.distanceTo(eye.max(at).min(at.offset(1, 1, 1)))
}

module.exports = { EYE_M, fly, thrown, pickupGap, reachTo }
