// Handing over. The game has only throwing, and whoever stands nearest may take what is thrown. So the giver picks a
// throw that only the other can pick up, each takes a step or two if that needs it, and both go back to where they stood.

const { Vec3 } = require('vec3')
const { EYE_M, fly, pickupGap, thrown } = require('../common/flight')
const { ourName } = require('../common/names')
const { stateAt } = require('./connection')
const { dropsNear, fetch, passRefusal } = require('./fetching')
const { carried, holds, plus, sortsOf } = require('./pack')
const { traitsAt } = require('./routes')
const { Refusal, Task } = require('./task')
const { Turns, pause, until } = require('./waiting')
const { middleOf, walk } = require('./walking')

/** @typedef {import('./types').Bot} Bot */
/** @typedef {import('./types').Goods} Goods */
/** @typedef {import('./villager').Villager} Villager */

const TICK_MS = 120
const CATCH_MS = 4000
const STOPS_MS = 1500
const LANDING_MS = 1200
const FLIGHT_TICKS = 40
/** A throw strays by up to this much, up or down, in blocks a tick. */
const STRAY = 0.07
const MARGIN_M = 0.15
const SPAN = [0, -1, 1, -2, 2]
const STANDS = SPAN.flatMap((dx) => SPAN.map((dz) => new Vec3(dx, 0, dz))).sort((a, b) => a.norm() - b.norm())
const GAZES = Array.from({ length: 16 }, (_, i) => (i * Math.PI) / 8).flatMap((yaw) =>
  [0.5, 0.1, -0.3].map((up) => new Vec3(Math.cos(yaw) * Math.cos(up), Math.sin(up), Math.sin(yaw) * Math.cos(up))),
)

/** One throw at a time, so that none is aimed by where someone no longer stands. */
const throws = new Turns()

/** @param {Bot} bot @param {Vec3} feet @param {Vec3} gaze @param {number} stray */
function landing(bot, feet, gaze, stray) {
  const item = thrown(feet, gaze)
  item.velocity.y += stray
  for (let tick = 0; tick < FLIGHT_TICKS && !fly(item, (at) => stateAt(bot, at)); tick++);
  return item.position
}

/** Where to stand and which way to look. Best is a throw that the other need not move for. @param {Task} task @param {Vec3} catcher @param {Vec3[]} others */
function aim({ bot, me }, catcher, others) {
  let best = { cost: Number.POSITIVE_INFINITY, stand: me.feet, gaze: GAZES[0] }
  for (const step of STANDS) {
    const stand = me.feet.plus(step)
    const way = [step.scaled(0.5).plus(me.feet).rounded(), stand]
    const isFree = way.every((at) => [0, 1].every((up) => traitsAt(bot, at.offset(0, up, 0)).open))
    if (step.norm() >= best.cost || (step.norm() && !(isFree && traitsAt(bot, stand.offset(0, -1, 0)).floor))) continue
    for (const gaze of GAZES) {
      const spots = [-STRAY, STRAY].map((stray) => landing(bot, middleOf(stand), gaze, stray))
      const isTheirs = spots.every((spot) => [middleOf(stand), ...others].every((it) => pickupGap(it, spot) > MARGIN_M))
      const isDry = spots.every((spot) => !traitsAt(bot, spot.floored()).water && Math.abs(spot.y - catcher.y) < 2)
      const miss = Math.max(...spots.map((spot) => pickupGap(catcher, spot) + MARGIN_M))
      const cost = step.norm() + (miss > 0 ? 3 + miss : miss / 10)
      if (isTheirs && isDry && cost < best.cost) best = { cost, stand, gaze }
    }
  }
  if (!Number.isFinite(best.cost)) throw new Refusal('obstructed')
  return best
}

/** @param {Task} task @param {{to: string, goods: Goods}} toss */
async function toss(task, { to, goods }) {
  const other = task.crew.villagers.get(to)
  if (!holds(task.errand.before, goods)) throw new Refusal('lacks_items')
  if (!other || other.dead) throw new Refusal('gone')
  await throws.take(async () => {
    await task.until(() => other.connection.bot && !other.walking, task.again ? CATCH_MS : STOPS_MS)
    /** @param {(item: string, count: number) => number} amount */
    const each = (amount) =>
      Object.fromEntries(Object.entries(goods).map(([item, count]) => [item, amount(item, count)]))
    const gone = plus(
      {},
      each((item, count) => (task.again ? Math.min(count, Math.max(0, -task.gained(item))) : 0)),
    )
    const isFresh = !Object.keys(gone).length
    if (isFresh) task.check()
    const theirs = task.beside(other, isFresh ? task.charter.reach : Number.POSITIVE_INFINITY)
    const expected = isFresh ? null : each((item, count) => (other.booked[item] ?? 0) + count)
    const errand = { ...task.errand, halt: null, isForAGift: true }
    const pair = [new Task(task.me, task.bot, errand), new Task(other, theirs, errand)]
    const places = pair.map(({ me }) => me.feet.toArray())
    const isReceived = await handOver(pair[0], pair[1], plus(goods, gone, -1), expected)
    if (!isReceived) await fetch(pair[0], dropsNear(task.bot, theirs.entity.position))
    await Promise.all(pair.map((it, i) => it.me.dead || walk(it, { to: places[i], within: 0 }).catch(passRefusal)))
    if (!isReceived) throw new Refusal('not_received')
  })
}

/**
 * Whether the other picked up all that was thrown.
 * @param {Task} giver @param {Task} taker @param {Goods} goods
 * @param {Goods | null} expected how many it should end up with, if some was thrown on a lost connection
 */
async function handOver(giver, taker, goods, expected) {
  const [{ bot }, theirs] = [giver, taker.bot]
  /** @type {Goods} */
  let caught = {}
  /** @param {import('prismarine-entity').Entity} collector @param {import('prismarine-entity').Entity} drop */
  function note(collector, drop) {
    const stack = collector === theirs.entity && drop.getDroppedItem()
    if (stack) caught = plus(caught, { [ourName(stack.name)]: stack.count })
  }
  const isReceived = () => (expected ? holds(carried(theirs), expected) : holds(caught, goods))
  const bystanders = giver.crew.living().filter((it) => it !== giver.me && it !== taker.me)
  const { stand, gaze } = aim(
    giver,
    theirs.entity.position,
    bystanders.map((it) => middleOf(it.feet)),
  )
  await walk(giver, { to: stand.toArray(), within: 0 })
  const lying = new Set(expected ? [] : dropsNear(theirs, stand))
  theirs.on('playerCollect', note)
  try {
    await bot.lookAt(bot.entity.position.offset(0, EYE_M, 0).plus(gaze), true)
    await pause(TICK_MS)
    for (const [item, count] of Object.entries(goods)) {
      let left = count
      for (const [type, there] of sortsOf(bot.inventory.items(), item)) {
        if (left > 0) await bot.toss(type, null, Math.min(left, there))
        left -= there
      }
    }
    await pause(LANDING_MS)
    if (!taker.me.walking)
      await fetch(
        taker,
        dropsNear(theirs, stand).filter((drop) => !lying.has(drop)),
      )
    await until(() => isReceived() || taker.me.dead, CATCH_MS)
    await pause(TICK_MS)
    return isReceived() && !taker.me.dead
  } finally {
    theirs.off('playerCollect', note)
  }
}

module.exports = { toss }
