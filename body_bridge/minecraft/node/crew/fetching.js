// Picking up what lies about.

const { pickupGap, reachTo } = require('../common/flight')
const { ourName } = require('../common/names')
const { crack } = require('./breaking')
const { roundTrip } = require('./connection')
const { traitsAt } = require('./routes')
const { Refusal } = require('./task')
const { until } = require('./waiting')
const { go, middleOf } = require('./walking')

/** @typedef {import('./task').Task} Task */
/** @typedef {import('vec3').Vec3} Vec3 */
/** @typedef {import('prismarine-entity').Entity} Entity */

const REACH_M = 4.5
/** A server tells where an item has got to only about once a second. */
const SETTLING_MS = [700, 500, 1100, 1100, 1100]

/** The goods that lie near a place. @param {import('./types').Bot} bot @param {Vec3} place */
const dropsNear = (bot, place) =>
  Object.values(bot.entities).filter(
    (it) =>
      it.name === 'item' &&
      it.position.distanceTo(place) < 7 &&
      bot.goods.has(ourName(it.getDroppedItem()?.name ?? '')),
  )

/** Go to where a block is in reach. @param {Task} task @param {Vec3} at */
function closeIn(task, at, reach = REACH_M) {
  const isEnd = (/** @type {Vec3} */ node) => reachTo(middleOf(node), at) <= reach && !traitsAt(task.bot, node).water
  return isEnd(task.me.feet) ? undefined : go(task, { near: at, within: reach, isEnd })
}

/** Go to an item, or cut the leaves that it has lodged on. @param {Task} task @param {Entity} drop */
async function goFor(task, drop) {
  const { bot } = task
  const [place, below] = [drop.position.clone(), drop.position.floored().offset(0, -1, 0)]
  if (pickupGap(bot.entity.position, place) < 0) return
  if (traitsAt(bot, below).leaves) {
    await closeIn(task, below)
    return crack(task, below)
  }
  const isEnd = (/** @type {Vec3} */ node) => pickupGap(middleOf(node), place) < -0.1 && !traitsAt(bot, node).water
  // What is still falling is waited for beneath.
  if (traitsAt(bot, below).open) return
  await go(task, { near: place.floored(), within: 1.5, isEnd, mayDelve: true })
}

/** It cannot be stopped. @param {Task} task @param {Entity[]} drops */
async function fetch(task, drops) {
  const { bot } = task
  for (const drop of drops) {
    for (const ms of SETTLING_MS) {
      if (await until(() => !bot.entities[drop.id] || bot.isGone, ms)) break
      await goFor(task.unstoppable(), drop).catch(passRefusal)
    }
  }
  await roundTrip(bot)
}

/** @param {unknown} error */
function passRefusal(error) {
  if (!(error instanceof Refusal)) throw error
}

module.exports = { closeIn, dropsNear, fetch, passRefusal }
