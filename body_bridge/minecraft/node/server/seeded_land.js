const { Vec3 } = require('vec3')
const { stateOf } = require('./registry')

const BEDROCK_Y = 56
const TOP_Y = 80
const [BEDROCK, DIRT, TURF, SAND, WATER] = ['bedrock', 'dirt', 'grass_block', 'sand', 'water'].map((n) => stateOf(n))
const LEAVES = stateOf('oak_leaves', { distance: 1 })
/** Each layer of a crown, by its height over the top of the trunk, with its half width and whether it has corners. */
const OAK = [
  [-2, 2, 0],
  [-1, 2, 0],
  [0, 1, 1],
  [1, 1, 0],
]
const SMALL_CROWN = [
  [1, 1, 1],
  [2, 1, 0],
]

/** The embedded world's terrain, in blocks. Beyond it the sea goes on for ever. */
class SeededLand {
  /** @param {import('./types').TerrainFile} terrain @param {boolean} hasSmallTrees */
  constructor(terrain, hasSmallTrees) {
    this.terrain = terrain
    this.origin = terrain.origin
    this.hasSmallTrees = hasSmallTrees
  }

  /** The y of the top ground block. @param {number} x @param {number} z */
  groundY(x, z) {
    return this.terrain.height[x]?.[z] ?? this.terrain.seaLevel - 2
  }

  /** What nature puts on one spot of ground, the lowest first. @param {number} x @param {number} z @returns {[Vec3, number][]} */
  growth(x, z) {
    const { name, height } = this.terrain.covers[this.terrain.cover[x]?.[z]] ?? { name: 'water', height: 0 }
    const ground = new Vec3(x, this.groundY(x, z), z)
    const isOak = name === 'oak_log'
    const top = isOak && !this.hasSmallTrees ? height + ((x * 7 + z * 11) % 3) : height
    /** @type {[Vec3, number][]} */
    const blocks = Array.from({ length: top }, (_, i) => [ground.offset(0, i + 1, 0), stateOf(name)])
    for (const [up, half, hasCorners] of isOak ? (this.hasSmallTrees ? SMALL_CROWN : OAK) : []) {
      for (let dx = -half; dx <= half; dx++) {
        for (let dz = -half; dz <= half; dz++) {
          const isLeftOut = (!hasCorners && Math.abs(dx * dz) === half * half) || (!dx && !dz && up <= 0)
          if (!isLeftOut) blocks.push([ground.offset(dx, top + up, dz), LEAVES])
        }
      }
    }
    return blocks
  }

  /** @param {number} chunkX @param {number} chunkZ @param {import('./types').Put} put */
  fill(chunkX, chunkZ, put) {
    // Two blocks past the edge, for the crowns of trees next door.
    const spots = Array.from({ length: 400 }, (_, i) => [
      chunkX * 16 - 2 + (i % 20),
      chunkZ * 16 - 2 + Math.floor(i / 20),
    ])
    const growing = spots.flatMap(([x, z]) => this.growth(x, z))
    for (const [at, state] of growing) if (state === LEAVES) put(at, state)
    for (const [x, z] of spots) {
      for (let y = BEDROCK_Y, state = BEDROCK; state && y < TOP_Y; state = this.#soil(x, ++y, z)) {
        put(new Vec3(x, y, z), state)
      }
    }
    for (const [at, state] of growing) if (state !== LEAVES) put(at, state)
  }

  /** @param {number} x @param {number} y @param {number} z */
  #soil(x, y, z) {
    const ground = this.groundY(x, z)
    const wet = ground < this.terrain.seaLevel
    if (y < ground) return DIRT
    if (y === ground) return wet ? SAND : TURF
    return y <= this.terrain.seaLevel ? WATER : 0
  }
}

module.exports = { SeededLand }
