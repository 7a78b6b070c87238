// Items that lie on the ground, and picking them up. Whoever is near enough takes one, whoever it was meant for.

const { randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { fly, pickupGap, thrown } = require('../common/flight')
const { refreshSights, showMove, tellOnlookers } = require('./crowd')
const { stow } = require('./pack')
const { fromStored, isActive, toStored } = require('./registry')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */
/** @typedef {import('./types').Drop} Drop */
/** @typedef {import('prismarine-item').Item} Stack */

const [POP_DELAY_S, THROW_DELAY_S, LIFETIME_S] = [0.5, 2, 300]
const CLICK_PAUSE_MS = 150

/** @param {number} most */
const upTo = (most) => (2 * Math.random() - 1) * most

/** @param {Server} serv @param {Drop} lying */
function record(serv, { uuid, position, born, item }) {
  serv.journal.set('drops', uuid, { ...position, born, item: toStored([item]) })
}

/** @param {Server} serv @param {Stack} item @param {import('../common/flight').Flying} flying @param {number} delay */
function release(serv, item, flying, delay) {
  const lying = { id: ++serv.entityMaxId, uuid: randomUUID(), item, ...flying, born: serv.age, delay, isAtRest: false }
  serv.drops.add(lying)
  record(serv, lying)
  refreshSights(serv)
}

/** An item hops out of a block's place. @param {Server} serv @param {Stack} item @param {Vec3} at */
function pop(serv, item, at) {
  const position = at.floored().offset(0.5 + upTo(0.25), 0.375 + upTo(0.25), 0.5 + upTo(0.25))
  release(serv, item, { position, velocity: new Vec3(upTo(0.1), 0.2, upTo(0.1)) }, POP_DELAY_S)
}

/** The way that a player looks. @param {Player} player */
function gazeOf({ gaze }) {
  const [yaw, pitch] = [gaze.yaw, gaze.pitch].map((degrees) => (degrees * Math.PI) / 180)
  return new Vec3(-Math.sin(yaw) * Math.cos(pitch), -Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch))
}

/** @param {Server} serv @param {Player} thrower @param {Stack} item */
function throwItem(serv, thrower, item) {
  const flying = thrown(thrower.position, gazeOf(thrower))
  const [angle, stray] = [upTo(Math.PI), 0.02 * Math.random()]
  flying.velocity.translate(Math.cos(angle) * stray, (Math.random() - Math.random()) * 0.1, Math.sin(angle) * stray)
  release(serv, item, flying, THROW_DELAY_S)
}

/** @param {Server} serv @param {Drop} lying */
function remove(serv, lying) {
  serv.drops.delete(lying)
  serv.journal.set('drops', lying.uuid, null)
}

/** @param {Player} player @param {Drop} lying */
function canPickUp(player, lying) {
  // A slot that fills between a click and its answer would put the client out of step.
  const busy = player.cursor || Date.now() - player.clickedAt < CLICK_PAUSE_MS
  return isActive(player) && !busy && pickupGap(player.position, lying.position) <= 0
}

/** @param {Server} serv @param {Drop} lying */
function offer(serv, lying) {
  for (const taker of serv.players.filter((player) => canPickUp(player, lying))) {
    const pickupItemCount = lying.item.count
    stow(taker, lying.item)
    if (lying.item.count) {
      record(serv, lying)
      continue
    }
    tellOnlookers(serv, lying, 'collect', { collectedEntityId: lying.id, collectorEntityId: taker.id, pickupItemCount })
    remove(serv, lying)
    return refreshSights(serv)
  }
}

/** @param {Server} serv @param {Drop} lying */
function move(serv, lying) {
  lying.isAtRest = fly(lying, serv.land.blockAt)
  if (!lying.isAtRest) return
  record(serv, lying)
  for (const viewer of serv.players) showMove(viewer, lying)
}

/** @param {Server} serv */
function server(serv) {
  serv.drops = new Set()
  for (const [uuid, { x, y, z, born, item: stored }] of serv.journal.table('drops')) {
    const [item] = fromStored(stored)
    const flying = { position: new Vec3(x, y, z), velocity: new Vec3(0, 0, 0), isAtRest: false }
    if (item) serv.drops.add({ id: ++serv.entityMaxId, uuid, item, born, delay: 0, ...flying })
  }
  serv.land.on('change', (at) => {
    for (const lying of serv.drops) lying.isAtRest &&= lying.position.distanceTo(at) > 2
  })
  serv.on('tick', () => {
    for (const lying of serv.drops) {
      if (!lying.isAtRest) move(serv, lying)
      if (serv.age - lying.born > LIFETIME_S) remove(serv, lying)
      else if (serv.age - lying.born >= lying.delay) offer(serv, lying)
    }
  })
}

module.exports = { server, gazeOf, pop, throwItem }
