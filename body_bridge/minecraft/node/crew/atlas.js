// All the land that any client holds, passed on to Python once rather than once for each client.
const { deflateSync } = require('node:zlib')
const { Vec3 } = require('vec3')
const { signWords } = require('./text')

/** @typedef {import('./types').Bot} Bot */

const SECTION_BLOCKS = 4096

class Atlas {
  /** @type {Map<string, Set<Bot>>} */
  #holders = new Map()
  /** In the order in which they must be applied. @type {Map<string, unknown[]>} */
  #changes = new Map()

  /** @param {Bot} bot */
  follow(bot) {
    bot._client.on('map_chunk', ({ x, z }) => {
      if (!bot.world.getColumn(x, z)) return
      const key = `${x},${z}`
      const holders = this.#holders.get(key) ?? new Set()
      if (!holders.size || holders.has(bot)) this.#noteChunk(bot, x, z)
      this.#holders.set(key, holders.add(bot))
      bot.chunks.add(key)
    })
    bot._client.on('unload_chunk', ({ chunkX, chunkZ }) => this.#release(bot, `${chunkX},${chunkZ}`))
    bot.once('end', () => {
      for (const key of bot.chunks) this.#release(bot, key)
    })
    bot.on('blockUpdate', (_, block) => {
      if (block) this.#note('block', block.position.toArray(), block.stateId)
    })
    bot.on(/** @type {any} */ ('blockEntityData'), (/** @type {any} */ block) => this.#noteSign(bot, block))
  }

  /** @param {Vec3} at */
  holds(at) {
    return this.#holders.has(`${at.x >> 4},${at.z >> 4}`)
  }

  takeChanges() {
    const changes = [...this.#changes.values()]
    this.#changes.clear()
    return changes
  }

  /** @param {string} kind @param {number[]} where @param {unknown} what */
  #note(kind, where, what) {
    const key = `${kind} ${where}`
    this.#changes.delete(key)
    this.#changes.set(key, [kind, where, what])
  }

  /** @param {Bot} bot @param {string} key */
  #release(bot, key) {
    bot.chunks.delete(key)
    this.#holders.get(key)?.delete(bot)
    if (!this.#holders.get(key)?.size) this.#holders.delete(key)
  }

  /** The y of the lowest section in use, and the states from there to the highest, in the order y, z, x. @param {Bot} bot @param {number} x @param {number} z */
  #noteChunk(bot, x, z) {
    const { sections, blockEntities, minY } = /** @type {any} */ (bot.world.getColumn(x, z))
    const used = sections.map((/** @type {any} */ section) => !section.isEmpty())
    const lowest = Math.max(0, used.indexOf(true))
    const states = new Uint16Array(Math.max(1, used.lastIndexOf(true) + 1 - lowest) * SECTION_BLOCKS)
    for (let i = 0; i < states.length; i++) states[i] = sections[lowest + (i >> 12)].data.get(i & 4095)
    this.#note('chunk', [x, z], [minY + 16 * lowest, deflateSync(states, { level: 1 }).toString('base64')])
    for (const key of Object.keys(blockEntities)) {
      const [dx, y, dz] = key.split(',').map(Number)
      this.#noteSign(bot, bot.blockAt(new Vec3(x * 16 + dx, y, z * 16 + dz)))
    }
  }

  /** @param {Bot} bot @param {any} block */
  #noteSign(bot, block) {
    if (!block?.name.endsWith('_sign') || !block.blockEntity) return
    this.#note('sign', block.position.toArray(), signWords(bot.registry, block.blockEntity))
  }
}

module.exports = { Atlas }
