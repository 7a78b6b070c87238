// The chunks in a saved world's region files. prismarine-provider-anvil opens these for writing, so it is not used.

const fs = require('node:fs')
const path = require('node:path')
const zlib = require('node:zlib')
const nbt = require('prismarine-nbt')
const { gameBlock } = require('../common/names')
const { registry, stateOf } = require('./registry')

const SECTOR = 4096
const SECTION_BLOCKS = 4096
const MOST_CHUNK_BYTES = 16_000_000
const STONE = stateOf('stone')

/** Its message says what is wrong with the world, and what to do. */
class UnfitWorld extends Error {}

/** @param {number} file @param {number} from @param {number} length */
function bytesOf(file, from, length) {
  const bytes = Buffer.alloc(length)
  fs.readSync(file, bytes, 0, length, from)
  return bytes
}

/** A finished chunk's sections, or nothing. @param {string} folder @param {number} x @param {number} z @returns {any[] | undefined} */
function sectionsAt(folder, x, z) {
  const name = path.join(folder, `r.${x >> 5}.${z >> 5}.mca`)
  if (!fs.existsSync(name)) return undefined
  const file = fs.openSync(name, 'r')
  let chunk
  try {
    const place = bytesOf(file, 4 * ((x & 31) + 32 * (z & 31)), 4)
    if (!place[3]) return undefined
    const stored = bytesOf(file, place.readUIntBE(0, 3) * SECTOR, place[3] * SECTOR)
    const packed = stored.subarray(5, 4 + stored.readUInt32BE(0))
    chunk = nbt.simplify(nbt.parseUncompressed(zlib.unzipSync(packed, { maxOutputLength: MOST_CHUNK_BYTES })))
  } catch {
    throw new UnfitWorld(
      `chunk ${x}, ${z} in ${path.basename(name)} is damaged, or is not compressed with deflate. Use another copy`,
    )
  } finally {
    fs.closeSync(file)
  }
  if (chunk.Level)
    throw new UnfitWorld('it was saved before Minecraft 1.18. Use Optimize World on it in a later version')
  return /(^|:)full$/.test(chunk.Status) ? chunk.sections.filter((/** @type {any} */ it) => it.block_states) : undefined
}

/** @type {Map<string, number>} */
const states = new Map()

/** A block that this version lacks becomes stone. @param {{Name: string, Properties?: Record<string, string>}} entry */
function stateFor(entry) {
  const key = JSON.stringify(entry)
  const name = gameBlock(registry, entry.Name.replace('minecraft:', ''))
  if (!states.has(key)) states.set(key, registry.blocksByName[name] ? stateOf(name, entry.Properties) : STONE)
  return states.get(key) ?? STONE
}

/** A section's states, in the order y, z, x. @param {any} section */
function statesIn({ block_states: { palette, data } }) {
  const kinds = palette.map(stateFor)
  const all = new Uint16Array(SECTION_BLOCKS).fill(kinds[0])
  const bits = Math.max(4, Math.ceil(Math.log2(kinds.length)))
  const each = Math.floor(64 / bits)
  for (let i = 0; data && i < SECTION_BLOCKS; i++) {
    const [high, low] = data[Math.floor(i / each)]
    const shift = (i % each) * bits
    const word = shift >= 32 ? high >>> (shift - 32) : (low >>> shift) | (shift ? high << (32 - shift) : 0)
    all[i] = kinds[word & ((1 << bits) - 1)]
  }
  return all
}

module.exports = { UnfitWorld, sectionsAt, statesIn }
