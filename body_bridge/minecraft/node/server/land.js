const { EventEmitter } = require('node:events')
const { Vec3 } = require('vec3')
const { Block, codeOf, registry, spelt, stateSpelt } = require('./registry')

const Chunk = /** @type {any} */ (require('prismarine-chunk'))(registry)
const PLAINS = codeOf('worldgen/biome', 'plains')

/** @param {{x: number, y: number, z: number}} at */
const keyOf = (at) => `${at.x},${at.y},${at.z}`
/** @param {string} key */
const placeOf = (key) => new Vec3(.../** @type {[number, number, number]} */ (key.split(',').map(Number)))
/** @param {Vec3} at */
const within = (at) => new Vec3(at.x & 15, at.y, at.z & 15)

/** The blocks: untouched land under what has been dug and built. It emits `change` with a place and two blocks. */
class Land extends EventEmitter {
  #columns = new Map()
  /** @type {import('prismarine-block').Block[]} */
  #blocks = []

  /** @param {import('./types').Wilderness} wilderness @param {import('./journal').Journal} journal */
  constructor(wilderness, journal) {
    super()
    this.wilderness = wilderness
    this.journal = journal
  }

  /** @param {number} chunkX @param {number} chunkZ */
  column(chunkX, chunkZ) {
    const key = `${chunkX},${chunkZ}`
    if (!this.#columns.has(key)) this.#columns.set(key, this.#make(chunkX, chunkZ))
    return this.#columns.get(key)
  }

  /** It is shared by all places of one state, and not to be changed. @param {Vec3} at */
  blockAt = (at) => {
    const state = this.column(at.x >> 4, at.z >> 4).getBlockStateId(within(at)) ?? 0
    this.#blocks[state] ??= Block.fromStateId(state, 0)
    return this.#blocks[state]
  }

  /** @param {Vec3} at @param {number} state */
  set(at, state) {
    const before = this.blockAt(at)
    this.column(at.x >> 4, at.z >> 4).setBlockStateId(within(at), state)
    this.journal.set('blocks', keyOf(at), spelt(this.blockAt(at)))
    this.emit('change', at, this.blockAt(at), before)
  }

  /** @param {number} chunkX @param {number} chunkZ */
  #make(chunkX, chunkZ) {
    const chunk = new Chunk()
    for (const section of chunk.biomes) section.data.value = PLAINS
    /** @param {Vec3} at */
    const isHere = (at) => at.x >> 4 === chunkX && at.z >> 4 === chunkZ
    this.wilderness.fill(chunkX, chunkZ, (at, state) => isHere(at) && chunk.setBlockStateId(within(at), state))
    for (const [key, block] of this.journal.table('blocks')) {
      const at = placeOf(key)
      if (isHere(at)) chunk.setBlockStateId(within(at), stateSpelt(block))
    }
    return chunk
  }
}

module.exports = { Land, keyOf, placeOf }
