const { Vec3 } = require('vec3')
const { UnfitWorld, sectionsAt, statesIn } = require('./regions')
const { registry, stateOf } = require('./registry')

const BEDROCK = stateOf('bedrock')
/** Villagers keep to the surface, so the world is cut off this far under a chunk's lowest ground. */
const DEPTH_M = 12
const AROUND = [-2, -1, 0, 1, 2].flatMap((dx) => [-2, -1, 0, 1, 2].map((dz) => [dx, dz]))
const LEAST_DRY_SHARE = 0.4
const ENOUGH_TREES = 40

/** @param {number} state */
const nameOf = (state) => registry.blocksByStateId[state].name
/** @type {boolean[]} */
const grounds = []
/** @param {number} state */
function isGround(state) {
  grounds[state] ??=
    nameOf(state) === 'water' ||
    (registry.blocksByStateId[state].boundingBox === 'block' && !/_(leaves|log)$/.test(nameOf(state)))
  return grounds[state]
}

/** A user's saved world, which is only ever read. Where it has no finished chunk there is sea. */
class SavedLand {
  /** @type {Map<string, {heights: Int16Array, turf: number, trees: number} | null>} */
  #surveys = new Map()

  /** @param {import('./types').SavedWorld} world @param {import('./seeded_land').SeededLand} sea */
  constructor(world, sea) {
    this.world = world
    this.sea = sea
    this.origin = world.origin ?? this.#fitSpot()
    const [x, z] = this.origin
    if (!this.#survey(x >> 4, z >> 4)) {
      throw new UnfitWorld(`it has no finished land at x=${x}, z=${z}. Change minecraft.origin, or leave it out`)
    }
  }

  /** @param {number} x @param {number} z */
  groundY(x, z) {
    return this.#survey(x >> 4, z >> 4)?.heights[(z & 15) * 16 + (x & 15)] ?? this.sea.groundY(x, z)
  }

  /** As in the game, what is felled or dug here does not come back. */
  growth() {
    return []
  }

  /** @param {number} chunkX @param {number} chunkZ @param {import('./types').Put} put */
  fill(chunkX, chunkZ, put) {
    const survey = this.#survey(chunkX, chunkZ)
    if (!survey) return this.sea.fill(chunkX, chunkZ, put)
    const floor = Math.max(-64, Math.min(...survey.heights) - DEPTH_M)
    const at = new Vec3(0, 0, 0)
    for (const section of sectionsAt(this.world.folder, chunkX, chunkZ) ?? []) {
      if (section.Y < floor >> 4) continue
      statesIn(section).forEach((state, i) => {
        at.set(chunkX * 16 + (i & 15), section.Y * 16 + (i >> 8), chunkZ * 16 + ((i >> 4) & 15))
        if (at.y === floor) put(at, BEDROCK)
        else if (state && at.y > floor) put(at, state)
      })
    }
  }

  /** @param {number} chunkX @param {number} chunkZ */
  #survey(chunkX, chunkZ) {
    const key = `${chunkX},${chunkZ}`
    if (this.#surveys.has(key)) return this.#surveys.get(key)
    const sections = sectionsAt(this.world.folder, chunkX, chunkZ)
    const survey = { heights: new Int16Array(256).fill(-64), turf: 0, trees: 0 }
    const open = new Set(survey.heights.keys())
    for (const section of (sections ?? []).toSorted((a, b) => b.Y - a.Y)) {
      if (!open.size) break
      if (section.block_states.palette.every((/** @type {any} */ it) => it.Name.endsWith(':air'))) continue
      const states = statesIn(section)
      for (const spot of open) {
        let y = 15
        while (y >= 0 && !isGround(states[y * 256 + spot])) y--
        if (y < 0) continue
        open.delete(spot)
        survey.heights[spot] = section.Y * 16 + y
        survey.turf += Number(nameOf(states[y * 256 + spot]) === 'grass_block')
        survey.trees += Number(y < 15 && nameOf(states[(y + 1) * 256 + spot]).endsWith('_log'))
      }
    }
    this.#surveys.set(key, sections ? survey : null)
    return this.#surveys.get(key)
  }

  /** The middle of the five by five chunks that are the most grassy and level, and have trees. @returns {[number, number]} */
  #fitSpot() {
    const spots = this.world.chunks.flatMap(([x, z]) => {
      const near = AROUND.flatMap(([dx, dz]) => this.#survey(x + dx, z + dz) ?? [])
      /** @param {(survey: (typeof near)[0]) => number} measure */
      const total = (measure) => near.reduce((sum, survey) => sum + measure(survey), 0)
      const dry = total(({ turf }) => turf) / (256 * AROUND.length)
      if (near.length < AROUND.length || dry < LEAST_DRY_SHARE) return []
      const roughness = total(({ heights }) => Math.max(...heights) - Math.min(...heights)) / near.length
      return [{ x, z, merit: dry + Math.min(1, total(({ trees }) => trees) / ENOUGH_TREES) - roughness / 12 }]
    })
    const [best] = spots.sort((a, b) => b.merit - a.merit)
    if (best) return [best.x * 16 + 8, best.z * 16 + 8]
    throw new UnfitWorld(
      'it has too little land: a village needs 80 by 80 m of finished chunks, much of it grass. ' +
        'Walk about in it to have more made, or name a place with minecraft.origin',
    )
  }
}

module.exports = { SavedLand }
