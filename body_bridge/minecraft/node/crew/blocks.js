// Digging, placing, tilling and writing.
const { Vec3 } = require('vec3')
const { ourName } = require('../common/names')
const { bestTool, crack } = require('./breaking')
const { roundTrip } = require('./connection')
const { closeIn, dropsNear, fetch } = require('./fetching')
const { wield } = require('./pack')
const { traitsAt } = require('./routes')
const { Refusal } = require('./task')
const { isWeed, traitsOf } = require('./traits')
const { pause, until } = require('./waiting')
const { centre, go } = require('./walking')

/** @typedef {import('./task').Task} Task */
/** @typedef {import('./types').Bot} Bot */
/** @typedef {import('./types').Triple} Triple */

/** A vanilla server sends drops and slots at its next tick, not with its answer. */
const TICK_MS = 120
/** A player's pause between two uses of the hand. */
const BETWEEN_MS = 200
const FACES = [
  [0, 1, 0],
  [1, 0, 0],
  [-1, 0, 0],
  [0, 0, 1],
  [0, 0, -1],
  [0, -1, 0],
].map(([x, y, z]) => new Vec3(x, y, z))
const GIVES_WAY = /^(air|cave_air|short_grass|fern)$/
const DEEPEST_SOIL_M = 5
const OPENS_WHEN_CLICKED = /^(chest|furnace|crafting_table)$|_(door|bed)$/
const NEEDS_FLOOR = ['oak_door', 'white_bed', 'oak_sign', 'torch', 'wheat_seeds']
const FACES_NORTH = ['oak_door', 'white_bed']

/** @param {Bot} bot @param {Vec3} at */
const nameAt = (bot, at) => ourName(bot.blockAt(at)?.name ?? '')

/** Python names stone that lies under soil by the ground above it. Dig steps down beside it. @param {Task} task @param {Vec3} ground */
async function quarry(task, ground) {
  const depths = Array.from({ length: DEEPEST_SOIL_M }, (_, down) => ground.offset(0, -1 - down, 0))
  const stone = depths.find((at) => !/dirt$/.test(nameAt(task.bot, at)))
  if (!stone || nameAt(task.bot, stone) !== 'stone') throw new Refusal('gone')
  const isEnd = (/** @type {Vec3} */ node) => node.xzDistanceTo(stone) === 1 && Math.abs(node.y - stone.y) <= 1
  await go(task, { near: stone, within: 1, isEnd, mayDelve: true })
  return stone
}

/** @param {Task} task @param {{at: Triple, block: string}} dig */
async function dig(task, { at, block: name }) {
  const { bot, charter } = task
  let place = new Vec3(...at)
  if (task.again && nameAt(bot, place) !== name) {
    await fetch(task, dropsNear(bot, place))
    if (task.hasGained()) return
  }
  const isBuried = name === 'stone' && /^(grass_block|dirt)$/.test(task.reach(at).name)
  const needs = charter.diggable[name]
  const isOnlyInTheWay = !needs && traitsOf(task.reach(at, name)).cutCost > 0
  if (!isBuried) task.reach(at, name)
  if (!isOnlyInTheWay && (!needs || needs.tier > (charter.tools[bestTool(task, needs.tool)]?.tier ?? 0)))
    throw new Refusal('lacks_tool')
  if (isBuried) place = await quarry(task, place)
  await closeIn(task, place)
  const [block, old] = [bot.blockAt(place), new Set(dropsNear(bot, place))]
  if (!block || ourName(block.name) !== name) throw new Refusal('gone')
  if (name === 'sweet_berry_bush') await click(task, block)
  else await crack(task, place)
  if (isOnlyInTheWay) return
  await pause(TICK_MS)
  await fetch(
    task,
    dropsNear(bot, place).filter((drop) => !old.has(drop)),
  )
  if (name === 'grass' || (await until(() => task.hasGained(), TICK_MS))) return
  // Either there was no room for the drop, or another got it first, or it fell out of reach.
  throw new Refusal(bot.inventory.emptySlotCount() ? 'gone' : 'obstructed')
}

/** @param {Task} task @param {import('prismarine-block').Block} block */
async function click({ bot }, block) {
  await bot.lookAt(block.position.offset(0.5, 0.5, 0.5), true)
  await bot.activateBlock(block)
  await roundTrip(bot)
}

/** Break the flower or the leaves at a spot, if that is what is there. @param {Task} task @param {Vec3} at */
async function sweep(task, at) {
  const block = task.bot.blockAt(at)
  if (block && !block.name.endsWith('air') && (isWeed(block) || traitsAt(task.bot, at).leaves)) await crack(task, at)
}

/** From 1.21.2 to 1.21.5, mineflayer leaves out the packet by which a server knows. @param {Bot} bot @param {boolean} isOn */
function sneak(bot, isOn) {
  bot.setControlState('sneak', isOn)
  if (!bot.registry.supportFeature('sneakUsesEntityAction')) return
  const actionId = isOn ? 'start_sneaking' : 'stop_sneaking'
  bot._client.write('entity_action', { entityId: bot.entity.id, actionId, jumpBoost: 0 })
}

/** @param {Task} task @param {{at: Triple, item: string}} place */
async function place(task, { at, item }) {
  const name = item === 'wheat_seeds' ? 'wheat' : item
  if (nameAt(task.bot, new Vec3(...at)) === name) task.reach(at)
  else await put(task, at, item, name)
}

/** @param {Task} task @param {Triple} at @param {string} item @param {string} name the block that it becomes */
async function put(task, at, item, name) {
  const { bot } = task
  task.need(item)
  const { position } = task.reach(at)
  await closeIn(task, position)
  if (!GIVES_WAY.test(task.reach(at).name)) await sweep(task, position)
  if (item === 'oak_door') await sweep(task, position.offset(0, 1, 0))
  if (item === 'white_bed') await sweep(task, position.offset(0, 0, -1))
  const faces = NEEDS_FLOOR.includes(item) ? FACES.slice(0, 1) : FACES
  const face = faces.find((side) => bot.blockAt(position.minus(side))?.boundingBox === 'block')
  const against = face && bot.blockAt(position.minus(face))
  if (!against || !GIVES_WAY.test(task.reach(at).name)) throw new Refusal('obstructed')
  await centre(task)
  await wield(bot, item)
  if (FACES_NORTH.includes(item) || item === 'oak_sign') {
    await (item === 'oak_sign' ? bot.lookAt(position.offset(0.5, 0, 0.5), true) : bot.look(0, -0.5, true))
    await pause(TICK_MS)
  }
  task.check()

  const sneaking = OPENS_WHEN_CLICKED.test(against.name)
  if (sneaking) sneak(bot, true)
  await bot._genericPlace(against, face, { forceLook: FACES_NORTH.includes(item) ? 'ignore' : true, swingArm: 'right' })
  if (sneaking) sneak(bot, false)
  await roundTrip(bot)
  await pause(BETWEEN_MS)
  if (nameAt(bot, position) !== name) throw new Refusal('obstructed')
}

/** @param {Task} task @param {{at: Triple, item: string}} use */
async function use(task, { at, item }) {
  const { bot } = task
  if (task.again && bot.blockAt(new Vec3(...at))?.name === 'farmland') return
  task.need(item)
  if (task.charter.tools[item]?.kind !== 'hoe') throw new Refusal('lacks_tool')
  if (task.reach(at).name === 'farmland') return
  const soil = task.reach(at)
  if (!['grass_block', 'dirt'].includes(soil.name)) throw new Refusal('gone')
  await sweep(task, soil.position.offset(0, 1, 0))
  await wield(bot, item)
  await bot._genericPlace(soil, FACES[0], { forceLook: true, swingArm: 'right' })
  await roundTrip(bot)
  await pause(BETWEEN_MS)
  if (bot.blockAt(soil.position)?.name !== 'farmland') throw new Refusal('obstructed')
}

/** @param {Task} task @param {{at: Triple, lines: string[]}} write */
async function write(task, { at, lines }) {
  const { bot } = task
  const position = new Vec3(...at)
  const isPut = task.again && task.gained('oak_sign') < 0 && nameAt(bot, position) === 'oak_sign'
  if (!isPut) await put(task, at, 'oak_sign', 'oak_sign')
  if (task.gained('oak_sign') >= 0) throw new Refusal('obstructed')
  bot.updateSign(task.reach(at), lines.join('\n'))
  await roundTrip(bot)
  await pause(TICK_MS)
}

module.exports = { dig, place, use, write }
