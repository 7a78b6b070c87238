// What time does: day and night, crops that ripen, leaves that fall, and what comes back.
const { randomInt } = require('node:crypto')
const { Vec3 } = require('vec3')
const { ourName } = require('../common/names')
const { tell } = require('./arrivals')
const { keyOf, placeOf } = require('./land')
const { isActive, stateOf } = require('./registry')

/** @typedef {import('./types').Server} Server */

const DAY_TICKS = 24000
const RIPE = 7
const NATURAL = /^(grass_block|air|water|sand|leaves|grass|oak_log)$/
/** Leaves live this near a log, and otherwise fall within about a minute. */
const [LEAF_REACH, LEAF_SECONDS] = [6, 60]
const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dz) => new Vec3(dx, 0, dz)))

/** @param {Server} serv */
function sendTime(serv) {
  const [age, totalTicks] = [Math.floor(serv.age * 20), Math.floor(serv.time)]
  const clockUpdates = [{ id: 0, totalTicks, partialTick: 0, rate: 1 }]
  tell(serv, serv.players, 'update_time', { age: [0, age], time: [0, totalTicks], tickDayTime: true, clockUpdates })
}

/** @param {Server} serv */
function ripen(serv) {
  for (const [key, sown] of serv.journal.table('sown')) {
    const age = Math.min(RIPE, Math.floor((RIPE * (serv.age - sown)) / serv.rules.cropGrowth))
    if (age > serv.land.blockAt(placeOf(key)).metadata) serv.land.set(placeOf(key), stateOf('wheat', { age }))
  }
}

/** Nothing grows in or against what villagers have made. @param {Server} serv @param {Vec3} ground */
function isWild(serv, ground) {
  const { wilderness, blockAt } = serv.land
  return AROUND.every((step) => {
    const { x, z } = ground.plus(step)
    const blocks = [0, 1, 2, 3].map((up) => blockAt(new Vec3(x, wilderness.groundY(x, z) + up, z)))
    return blocks.every(
      ({ name, stateId }) => NATURAL.test(ourName(name)) || stateId === wilderness.growth(x, z)[0]?.[1],
    )
  })
}

/** @param {Server} serv */
function regrow(serv) {
  for (const [key, due] of serv.journal.table('regrowth')) {
    const ground = placeOf(key)
    if (due > serv.age) continue
    if (serv.players.some((it) => isActive(it) && it.position.xzDistanceTo(ground.offset(0.5, 0, 0.5)) < 2)) continue
    serv.journal.set('regrowth', key, null)
    if (serv.land.blockAt(ground).name === 'sweet_berry_bush')
      serv.land.set(ground, stateOf('sweet_berry_bush', { age: 3 }))
    for (const [at, state] of isWild(serv, ground) ? serv.land.wilderness.growth(ground.x, ground.z) : []) {
      const isOverNothingMade = [0, 1, 2].every((down) =>
        NATURAL.test(ourName(serv.land.blockAt(at.offset(0, -down, 0)).name)),
      )
      const isClear = serv.players.every((it) => it.position.distanceTo(at) > 2.5)
      const isCrown = at.xzDistanceTo(ground) > 0
      if (serv.land.blockAt(at).name === 'air' && (!isCrown || (isOverNothingMade && isClear))) serv.land.set(at, state)
    }
  }
}

/** @param {Server} serv @param {Vec3} at @param {import('prismarine-block').Block} taken */
function noteHarvest(serv, at, taken) {
  const { wilderness } = serv.land
  const ground = keyOf(new Vec3(at.x, wilderness.groundY(at.x, at.z), at.z))
  if (taken.stateId === wilderness.growth(at.x, at.z)[0]?.[1])
    serv.journal.set('regrowth', ground, serv.age + serv.rules.regrowth)
  if (ourName(taken.name) === 'oak_log')
    serv.journal.set('withering', ground, serv.age + randomInt(LEAF_SECONDS / 2, LEAF_SECONDS))
}

/** The blocks of a kind around the foot of a tree. @param {Server} serv @param {Vec3} ground @param {number} half @param {string} name */
function around(serv, ground, half, name) {
  const side = 2 * half + 1
  const places = Array.from({ length: side * side * 12 }, (_, i) =>
    ground.offset((i % side) - half, Math.floor(i / side / side), (Math.floor(i / side) % side) - half),
  )
  return places.filter((at) => ourName(serv.land.blockAt(at).name) === name)
}

/** @param {Server} serv */
function wither(serv) {
  const [key] = [...serv.journal.table('withering')].find(([, due]) => due <= serv.age) ?? []
  if (!key) return
  serv.journal.set('withering', key, null)
  const logs = around(serv, placeOf(key), 3 + LEAF_REACH, 'oak_log')
  for (const at of around(serv, placeOf(key), 3, 'leaves')) {
    if (logs.every((log) => log.manhattanDistanceTo(at) > LEAF_REACH)) serv.land.set(at, 0)
  }
}

/** @param {Server} serv */
function server(serv) {
  Object.assign(serv, serv.journal.table('clock').get('now') ?? { age: 0, time: 0 })
  serv.on('timeSet', () => sendTime(serv))
  serv.land.on('change', (at, block, before) => {
    if (block.name === before.name) return
    const sown = serv.age - (block.metadata / RIPE) * serv.rules.cropGrowth
    serv.journal.set('sown', keyOf(at), block.name === 'wheat' ? sown : null)
    if (block.name === 'air') noteHarvest(serv, at, before)
  })
  serv.on('tick', (seconds, count) => {
    serv.age += seconds
    serv.time = (serv.time + (DAY_TICKS * seconds) / serv.rules.day) % DAY_TICKS
    if (count % 20) return
    sendTime(serv)
    ripen(serv)
    regrow(serv)
    wither(serv)
    serv.journal.set('clock', 'now', { age: serv.age, time: serv.time })
    serv.emit('remember')
  })
}

module.exports = { server }
