// Cows, pigs and sheep. Each grazes about its own spot, and is back there some time after it is killed.
const { randomInt, randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { refreshSights } = require('./crowd')
const { pop } = require('./drops')
const { itemOf } = require('./registry')
const { landBlow } = require('./vitals')

/** @typedef {import('./types').Beast} Beast */
/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */

const GRAZING_M = 3
const STANDS_TICKS = 1200
const STEP_M = 0.05

/** Where one would stand on open ground, if it is open there. @param {Server} serv @param {number} x @param {number} z */
function pasture(serv, x, z) {
  const feet = new Vec3(x, serv.land.wilderness.groundY(Math.floor(x), Math.floor(z)) + 1, z)
  const [ground, ...room] = [-1, 0, 1, 2].map((up) => serv.land.blockAt(feet.floored().offset(0, up, 0)))
  return ground.name === 'grass_block' && room.every((it) => it.boundingBox === 'empty' && !it.hardness)
    ? feet
    : undefined
}

/** @param {Server} serv @param {number} number */
function nearHome(serv, number) {
  const { x, z } = serv.rules.animals[number]
  const [dx, dz] = [0, 0].map(() => randomInt(-GRAZING_M, GRAZING_M + 1) + 0.5)
  const [west, north] = serv.rules.savedWorld ? serv.land.wilderness.origin : [0, 0]
  return pasture(serv, west + x + dx, north + z + dz)
}

/** @param {Server} serv */
function restock(serv) {
  const living = new Set([...serv.beasts].map((beast) => beast.number))
  for (const [number, { species }] of serv.rules.animals.entries()) {
    if (living.has(number) || serv.journal.table('hunted').get(String(number)) > serv.age) continue
    const position = nearHome(serv, number)
    const identity = { id: ++serv.entityMaxId, uuid: randomUUID(), species, number }
    if (position) serv.beasts.add({ ...identity, position, gaze: { yaw: 0, pitch: 0 }, hurtAt: -1 })
  }
}

/** @param {Server} serv @param {Beast} beast */
function graze(serv, beast) {
  if (!randomInt(STANDS_TICKS)) beast.goal = nearHome(serv, beast.number)
  if (!beast.goal) return
  const way = beast.goal.minus(beast.position)
  const share = STEP_M / Math.hypot(way.x, way.z)
  const next = share < 1 && pasture(serv, beast.position.x + way.x * share, beast.position.z + way.z * share)
  if (next && Math.abs(next.y - beast.position.y) <= 1)
    Object.assign(beast, { position: next, gaze: { yaw: (Math.atan2(-way.x, way.z) * 180) / Math.PI, pitch: 0 } })
  else beast.goal = undefined
}

/** @param {Server} serv @param {Beast} beast @param {number} damage */
function wound(serv, beast, damage) {
  const key = String(beast.number)
  const { health, meat } = serv.rules.animals[beast.number]
  const wounds = (serv.journal.table('wounds').get(key) ?? 0) + damage
  serv.journal.set('wounds', key, wounds < health ? wounds : null)
  if (wounds < health) return
  serv.beasts.delete(beast)
  serv.journal.set('hunted', key, serv.age + serv.rules.regrowth)
  const woolly = beast.species === 'sheep'
  const spoils = [itemOf(meat, randomInt(1, woolly ? 3 : 4)), ...(woolly ? [itemOf('white_wool', 1)] : [])]
  for (const item of spoils) pop(serv, item, beast.position)
  refreshSights(serv)
}

/** @param {Server} serv */
function server(serv) {
  serv.beasts = new Set()
  serv.on('tick', (_, count) => {
    if (count % 20 === 1) restock(serv)
    for (const beast of serv.beasts) graze(serv, beast)
  })
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  player.on('struckOut', (target) => {
    const beast = [...serv.beasts].find(({ id }) => id === target)
    const damage = beast && landBlow(serv, player, beast)
    if (damage) wound(serv, beast, damage)
  })
}

module.exports = { server, player }
