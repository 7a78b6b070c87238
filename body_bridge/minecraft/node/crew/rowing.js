// Crossing water by boat. The game leaves it to the rower's client to say where the boat goes.

const { Vec3 } = require('vec3')
const { roundTrip } = require('./connection')
const { wield } = require('./pack')
const { traitsAt } = require('./routes')
const { Refusal } = require('./task')
const { pause, until } = require('./waiting')
const { centre, middleOf, walk } = require('./walking')

/** @typedef {import('./task').Task} Task */

const TICK_MS = 50
const M_A_TICK = 0.35
/** A boat is 1.375 m wide. */
const OFF_THE_BANK_M = 1.5
const DRAUGHT_M = 0.55
const LEAVES_VEHICLE = 0x02

/** @param {import('./types').Bot} bot @param {boolean} shift */
function holdSneak(bot, shift) {
  if (bot.supportFeature('newPlayerInputPacket')) bot._client.write('player_input', { inputs: { shift } })
  else bot._client.write('steer_vehicle', { sideways: 0, forward: 0, jump: shift ? LEAVES_VEHICLE : 0 })
}

/** @param {Task} task @param {Vec3} water */
async function embark(task, water) {
  const { bot } = task
  const earlier = new Set(Object.values(bot.entities))
  const launched = () => Object.values(bot.entities).find((it) => it.name?.endsWith('boat') && !earlier.has(it))
  await wield(bot, 'oak_boat')
  await bot.lookAt(water.offset(0, 0.3, 0), true)
  await pause(3 * TICK_MS)
  bot.activateItem()
  await until(launched, 2000)
  const boat = launched()
  if (!boat) throw new Refusal('no_path')
  bot.mount(boat)
  if (!(await until(() => boat.passengers.includes(bot.entity), 2000))) throw new Refusal('obstructed')
}

/** Row straight from a beach to the far bank, and leave the boat. A voyage cannot be stopped. @param {Task} task @param {{to: import('./types').Triple, within: number}} fields */
async function row(task, fields) {
  const { bot, me } = task
  // After a lost connection the boat is gone, and the rest is swum.
  if (task.again && task.gained('oak_boat') < 0) return walk(task.unstoppable(), fields)
  task.need('oak_boat')
  await centre(task)
  const way = middleOf(new Vec3(fields.to[0], me.feet.y, fields.to[2])).minus(bot.entity.position)
  const ahead = way.unit()
  let at = middleOf(me.feet)
    .plus(ahead.scaled(OFF_THE_BANK_M))
    .offset(0, DRAUGHT_M - 1, 0)
  /** @param {Vec3} place */
  const isWater = (place) => traitsAt(bot, place.floored()).water
  if (!isWater(at)) throw new Refusal('no_path')
  await embark(task, at)
  const yaw = (Math.atan2(-ahead.x, ahead.z) * 180) / Math.PI
  for (let left = way.norm(); left > 0 && isWater(at.plus(ahead.scaled(OFF_THE_BANK_M))); left -= M_A_TICK) {
    if (bot.isGone) throw new Error('the connection was lost')
    at = at.plus(ahead.scaled(M_A_TICK))
    bot._client.write('vehicle_move', { ...at, yaw, pitch: 0, onGround: false })
    bot.entity.position.update(at)
    await pause(TICK_MS)
  }
  holdSneak(bot, true)
  await pause(3 * TICK_MS)
  await roundTrip(bot)
  holdSneak(bot, false)
  await walk(task.unstoppable(), fields)
}

module.exports = { row }
