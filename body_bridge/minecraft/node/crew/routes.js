// Ways over the land, by mineflayer-pathfinder's search. A plain way can be walked back, so it leads into no pit.
// It goes through doors, cuts leaves and swims a river. A rough way also digs steps and jumps down.

const { setImmediate: breathe } = require('node:timers/promises')
const AStar = require('mineflayer-pathfinder/lib/astar')
const Move = require('mineflayer-pathfinder/lib/move')
const { Vec3 } = require('vec3')
const { stateAt } = require('./connection')
const { traitsOf } = require('./traits')

/** @typedef {import('./types').Bot} Bot */
/** @typedef {Vec3 & {toBreak: Vec3[], remainingBlocks: number, cost: number, from?: Vec3}} Step `remainingBlocks` is how far it may still swim. */
/** @typedef {{near: Vec3, within: number, isEnd(at: Vec3): boolean, mayDelve?: boolean}} Goal */

const SLICE_MS = 4
const DETOUR_M = { plain: 60, rough: 110 }
const DELVING = { detourM: 40, costPerM: 15 }
const MOST_NODES = 6000
/** Over 1, the search trades a slightly longer way for far fewer nodes. */
const HASTE = 1.15
const COSTS = { clambering: 6, swimming: 2, climbing: 0.5, jumping: 8 }
const LONGEST_SWIM_M = 12
/** A goal this far off may lie beyond the land that is loaded. */
const HORIZON_M = 32
const SIDES = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
]
const RISES = { plain: [0, 1, -1], rough: [0, 1, -1, -2, -3] }

class Footing {
  /** @param {Bot} bot @param {'plain' | 'rough'} manner @param {boolean} mayDelve */
  constructor(bot, manner, mayDelve) {
    this.bot = bot
    this.manner = manner
    this.mayDelve = mayDelve
  }

  /** @param {number} x @param {number} y @param {number} z */
  at(x, y, z) {
    return traitsOf(stateAt(this.bot, /** @type {Vec3} */ ({ x, y, z })))
  }

  /** @param {Step} node */
  getNeighbors(node) {
    const straight = SIDES.map(([dx, dz]) => RISES[this.manner].flatMap((dy) => this.#step(node, dx, dy, dz) ?? []))
    // A corner is cut only where both sides are level and free, so that a body never brushes anything.
    const isFree = straight.map(
      ([step]) => step?.y === node.y && step.cost === 1 && !this.at(step.x, step.y, step.z).door,
    )
    const corners = SIDES.flatMap(([dx, dz], side) => {
      const [nextX, nextZ] = SIDES[(side + 1) % 4]
      const step = isFree[side] && isFree[(side + 1) % 4] && this.#step(node, dx + nextX, 0, dz + nextZ)
      return step && step.cost === 1 && !this.at(step.x, step.y, step.z).door
        ? Object.assign(step, { cost: Math.SQRT2 })
        : []
    })
    return [...straight.flat(), ...corners]
  }

  /** @param {Step} from @param {number} dx @param {number} dy @param {number} dz @returns {Step | undefined} */
  #step(from, dx, dy, dz) {
    const [x, y, z] = [from.x + dx, from.y + dy, from.z + dz]
    const [below, there] = [this.at(x, y - 1, z), this.at(x, y, z)]
    if (there.water ? from.remainingBlocks <= 0 || dy > 0 : !below.floor) return undefined
    if (dy && (there.door || this.at(from.x, from.y, from.z).door)) return undefined
    const room = dy > 0 ? [new Vec3(from.x, from.y + 2, from.z)] : []
    for (let up = Math.max(y, from.y) + 1; up >= y + Number(there.water); up--) room.push(new Vec3(x, up, z))
    const toBreak = room.filter((at) => !this.at(at.x, at.y, at.z).open)
    // Steps that turn straight back would cut away the one before.
    if (toBreak.length && from.from?.x === x && from.from.z === z) return undefined
    let cost = 1 + (there.water ? COSTS.swimming : Number(below.clamber) * COSTS.clambering)
    cost += dy < -1 ? COSTS.jumping : Math.abs(dy) * COSTS.climbing
    for (const at of toBreak) {
      const { leaves, cutCost } = this.at(at.x, at.y, at.z)
      const mayDig = this.manner === 'rough' && cutCost && (dy >= 0 || (dy === -1 && this.mayDelve))
      if (!leaves && !(mayDig && this.#isSafeToDig(at))) return undefined
      cost += cutCost
    }
    const breath = there.water ? from.remainingBlocks - 1 : LONGEST_SWIM_M
    return Object.assign(new Move(x, y, z, breath, cost, toBreak), { from })
  }

  /** Nothing is let in, and nothing that was built or sown is undermined. @param {Vec3} at */
  #isSafeToDig({ x, y, z }) {
    const isUnderWork = [1, 2, 3].some((up) => this.at(x, y + up, z).made)
    return !isUnderWork && SIDES.every(([dx, dz]) => !this.at(x + dx, y, z + dz).made)
  }
}

/** @param {Bot} bot @param {Vec3} at */
const traitsAt = (bot, at) => traitsOf(stateAt(bot, at))

/** Within reach of a spot, on dry ground, in no cave, and under a roof only if that is where it was going. @param {Bot} bot @param {Vec3} to @param {number} within @returns {Goal} */
function goalAt(bot, to, within) {
  /** @param {Vec3} at */
  const isRoofed = (at) => stateAt(bot, at.offset(0, 2, 0))?.name.endsWith('_planks')
  /** @param {Vec3} node */
  const isWelcome = (node) => !isRoofed(node) || (to.xzDistanceTo(node) < 5 && isRoofed(new Vec3(to.x, node.y, to.z)))
  /** @param {Vec3} node */
  const isInTheOpen = (node) =>
    [2, 3, 4, 5, 6, 8, 10].map((up) => traitsAt(bot, node.offset(0, up, 0))).every((it) => it.leaves || !it.cutCost)
  /** @param {Vec3} node */
  const isOnTheGround = (node) =>
    !traitsAt(bot, node).water && !/_(planks|log)$/.test(stateAt(bot, node.offset(0, -1, 0))?.name ?? '')
  return {
    near: to,
    within,
    isEnd: (node) =>
      to.xzDistanceTo(node) <= within && isOnTheGround(node) && Boolean(isWelcome(node)) && isInTheOpen(node),
  }
}

/** @param {import('./task').Task} task @param {Goal} goal @param {'plain' | 'rough'} manner @returns {Promise<Step[] | null>} */
async function search(task, goal, manner) {
  const { bot, me } = task
  let start = me.feet
  if (traitsAt(bot, start.offset(0, -1, 0)).water) start = start.offset(0, -1, 0)
  while (traitsAt(bot, start.offset(0, 1, 0)).water) start = start.offset(0, 1, 0)
  // Whoever is in the water already may swim any way out of it.
  const breath = traitsAt(bot, start).water ? Number.POSITIVE_INFINITY : LONGEST_SWIM_M
  const downward = goal.mayDelve && manner === 'rough' ? DELVING.costPerM : 0
  const heuristic = (/** @type {Vec3} */ node) =>
    HASTE * Math.max(0, goal.near.xzDistanceTo(node) - goal.within) + downward * Math.max(0, node.y - goal.near.y - 1)
  const detour = goal.mayDelve ? DELVING.detourM : DETOUR_M[manner]
  const footing = new Footing(bot, manner, Boolean(goal.mayDelve))
  const first = new Move(start.x, start.y, start.z, breath, 0)
  const finder = new AStar(first, footing, { ...goal, heuristic }, Number.POSITIVE_INFINITY, SLICE_MS, detour)
  let result = finder.compute()
  while (result.status === 'partial' && result.visitedNodes < MOST_NODES) {
    await breathe()
    task.check()
    result = finder.compute()
  }
  if (result.status === 'success') return result.path
  /** @type {Step[]} */
  const way = result.path.slice(0, result.path.findLastIndex((/** @type {Vec3} */ at) => !traitsAt(bot, at).water) + 1)
  const progress = start.xzDistanceTo(goal.near) - (way.at(-1) ?? start).xzDistanceTo(goal.near)
  return progress > HORIZON_M / 2 && start.xzDistanceTo(goal.near) - goal.within > HORIZON_M ? way : null
}

/** The blocks to stand on, without the first. For a far goal they may only lead nearer. @param {import('./task').Task} task @param {Goal} goal */
const route = async (task, goal) => (await search(task, goal, 'plain')) ?? search(task, goal, 'rough')

module.exports = { goalAt, route, traitsAt }
