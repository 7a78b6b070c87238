// Following a way. The pathfinder's own steering cannot work doors, and simulates ahead at every tick for every bot.
const { Vec3 } = require('vec3')
const { crack } = require('./breaking')
const { roundTrip, stateAt } = require('./connection')
const { goalAt, route, traitsAt } = require('./routes')
const { Refusal } = require('./task')

/** @typedef {import('./task').Task} Task */
/** @typedef {import('./types').Bot} Bot */

const PASSED_M = 0.35
const STALLED_TICKS = 30
const MOST_STALLS = 5

/** @param {Vec3} block */
const middleOf = (block) => block.offset(0.5, 0, 0.5)
/** @param {Bot} bot @param {Vec3} at */
const isDoor = (bot, at) => stateAt(bot, at)?.name.endsWith('_door')

/** @param {Task} task @param {{to: import('./types').Triple, within: number, run?: boolean}} walk */
async function walk(task, { to, within, run = false }) {
  const [{ bot, me }, spot] = [task, new Vec3(...to)]
  const isAfloat = () => [0, -1].some((dy) => traitsAt(bot, me.feet.offset(0, dy, 0)).water)
  await go(task, goalAt(bot, spot, within), run, () => me.feet.xzDistanceTo(spot) <= within && !isAfloat())
}

/** @param {Task} task @param {import('./routes').Goal} goal */
async function go(task, goal, run = false, hasArrived = () => goal.isEnd(task.me.feet)) {
  const visited = new Set([String(task.me.feet)])
  for (let stalls = 0; !hasArrived(); ) {
    await task.until(() => !task.mustStand, Number.POSITIVE_INFINITY)
    task.check()
    const way = await route(task, goal)
    if (!way) throw new Refusal('no_path')
    const isOnward = (await cutThrough(task, way, run)) && !visited.has(String(task.me.feet))
    visited.add(String(task.me.feet))
    if (!isOnward && !task.mustStand && ++stalls > MOST_STALLS) throw new Refusal('stuck')
  }
  await centre(task)
}

/** Whether it got to the end. It stops to break whatever the next step needs out of the way. @param {Task} task @param {import('./routes').Step[]} way @param {boolean} run */
async function cutThrough(task, way, run) {
  let from = 0
  for (const [number, { toBreak }] of way.entries()) {
    if (!toBreak.length) continue
    if (!(await follow(task, way.slice(from, number), run))) return false
    for (const at of toBreak) if (traitsAt(task.bot, at).cutCost) await crack(task, at)
    from = number
  }
  return follow(task, way.slice(from), run)
}

/** Whether it got to the end. It stops before and after each door. @param {Task} task @param {Vec3[]} way @param {boolean} run */
async function follow(task, way, run) {
  const { bot, me } = task
  let rest = [me.feet, ...way]
  for (let next = rest.findIndex((at) => isDoor(bot, at)); next >= 0; next = rest.findIndex((at) => isDoor(bot, at))) {
    const door = rest[next]
    if (!(await stride(task, rest.slice(Math.min(1, Math.max(0, next - 1)), next), run))) return false
    await swing(task, door, true)
    if (!(await stride(task, rest.slice(next, next + 2), false))) return false
    if (next === rest.length - 1) return true
    const isWanted = task.crew
      .living()
      .some((other) => other !== me && other.walking && other.feet.distanceTo(door) < 2)
    if (!isWanted) await swing(task, door, false)
    rest = rest.slice(next + 1)
  }
  return stride(task, rest.slice(1), run)
}

/** @param {Task} task @param {Vec3} at @param {boolean} open */
async function swing({ bot }, at, open) {
  const door = bot.blockAt(at)
  if (!door || door.getProperties().open === open) return
  await bot.lookAt(at.offset(0.5, 0.5, 0.5), true)
  await bot.activateBlock(door)
  await roundTrip(bot)
}

/** Go to the middle of the block that it is in, where it is in the way of no other block. @param {Task} task */
async function centre(task) {
  if (task.bot.entity.position.xzDistanceTo(middleOf(task.me.feet)) > 0.15) await steer(task, [task.me.feet], false)
}

/** @param {Task} task @param {Vec3[]} blocks @param {boolean} run */
async function stride(task, blocks, run) {
  const reached = !blocks.length || (await steer(task, blocks, run))
  if (!reached) task.check()
  return reached
}

/** Whether it reached the last block. Halted, it goes no further than the next. @param {Task} task @param {Vec3[]} blocks @param {boolean} run */
function steer(task, blocks, run) {
  const { bot, me, errand } = task
  return new Promise((resolve) => {
    let [next, ticks] = [0, 0]

    /** @param {boolean} reached */
    function finish(reached) {
      bot.off('physicsTick', tick).off('end', giveUp).off('death', giveUp).off('forcedMove', giveUp)
      bot.clearControlStates()
      Object.assign(bot.entity.velocity, { x: 0, z: 0 })
      me.walking = false
      resolve(reached)
    }
    const giveUp = () => finish(false)

    function tick() {
      const { position, onGround, isInWater, isCollidedHorizontally } = /** @type {any} */ (bot.entity)
      const gap = middleOf(blocks[next]).minus(position)
      const isLast = next === blocks.length - 1
      const isOver = Math.hypot(gap.x, gap.z) < PASSED_M
      if (++ticks > STALLED_TICKS) return finish(false)
      // It lands before it goes on, or its speed could carry it over an edge.
      const isAbove = gap.y < -0.6 && !isInWater
      if (isOver && (isAbove || isLast || errand.halt || task.mustStand)) {
        bot.clearControlStates()
        Object.assign(bot.entity.velocity, { x: 0, z: 0 })
        position.add(new Vec3(gap.x, 0, gap.z))
        if (!isAbove && (onGround || isInWater)) finish(isLast)
      } else if (isOver && gap.y < 0.6) {
        next++
        ticks = 0
        tick()
      } else {
        Object.assign(bot.entity, { yaw: Math.atan2(-gap.x, -gap.z), pitch: 0 })
        bot.setControlState('forward', true)
        bot.setControlState('sprint', run && bot.food > 6 && gap.y < 0.6)
        // Under a low bough, even the lip of a field takes a hop.
        const mustHop = isCollidedHorizontally ? gap.y > 0.01 : gap.y > 0.6 && Math.hypot(gap.x, gap.z) < 1.2
        bot.setControlState('jump', Boolean(isInWater || mustHop))
      }
    }

    if (bot.isGone || me.dead) return resolve(false)
    me.walking = true
    bot.physicsEnabled = true
    bot.on('physicsTick', tick).on('end', giveUp).on('death', giveUp).on('forcedMove', giveUp)
  })
}

module.exports = { centre, go, middleOf, walk }
