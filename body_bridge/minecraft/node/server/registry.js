// Minecraft's own data, and the small helpers over it that every plugin needs.
const nbt = require('prismarine-nbt')
const { reachTo } = require('../common/flight')
const { gameBlock, versionOf } = require('../common/names')
const { rules } = require('./rules')

const VERSION = versionOf(rules.protocol)
/** @type {any} */
const registry = /** @type {any} */ (require('prismarine-registry'))(VERSION)
/** @type {typeof import('prismarine-block').Block} */
const Block = /** @type {any} */ (require('prismarine-block'))(registry)
/** @type {typeof import('prismarine-item').Item} */
const Item = /** @type {any} */ (require('prismarine-item'))(registry)

const SURVIVAL = 0
const SPECTATOR = 3
/** A player's own reach, and a metre that the server allows for lag. */
const BLOCK_REACH_M = 4.5 + 1

/**
 * The id of a block's default state, with some properties changed.
 * @param {string} name
 * @param {Record<string, string | number | boolean>} changes
 * @returns {number}
 */
function stateOf(name, changes = {}) {
  const kind = registry.blocksByName[gameBlock(registry, name)]
  const properties = { ...Block.fromStateId(kind.defaultState, 0).getProperties(), ...changes }
  let offset = 0
  for (const state of kind.states) {
    const values = state.type === 'bool' ? ['true', 'false'] : state.values
    const value = String(properties[state.name])
    offset = offset * state.num_values + Math.max(0, values ? values.indexOf(value) : Number(value))
  }
  return kind.minStateId + offset
}

/** @param {string} name @param {number} count */
const itemOf = (name, count) => new Item(registry.itemsByName[name].id, count)

/** @typedef {[name: string, count: number, wear: number] | null} StoredItem */

/** @param {import('./types').Slots} slots @returns {StoredItem[]} */
const toStored = (slots) => slots.map((item) => item && [item.name, item.count, item.durabilityUsed ?? 0])

/** @param {StoredItem[]} stored @returns {import('./types').Slots} */
function fromStored(stored) {
  return stored.map((entry) => {
    if (!entry) return null
    const item = itemOf(entry[0], entry[1])
    if (entry[2]) item.durabilityUsed = entry[2]
    return item
  })
}

/** Whether a player is alive, in the game and no mere watcher. @param {import('./types').Player} player */
const isActive = (player) => player.arrived && player.gameMode === SURVIVAL && player.health > 0

/** @param {import('./types').Player} player @param {import('vec3').Vec3} at */
const canReach = (player, at) => isActive(player) && reachTo(player.position, at) <= BLOCK_REACH_M

/** A block as commands spell it, such as `wheat[age=7]`, which is the same in every version. @param {{name: string, getProperties(): object}} block */
const spelt = (block) => `${block.name}[${Object.entries(block.getProperties()).map((pair) => pair.join('='))}]`

/** @param {string} text */
function stateSpelt(text) {
  const [name, ...properties] = text.split(/[[,\]]/).filter(Boolean)
  return stateOf(name, Object.fromEntries(properties.map((pair) => pair.split('='))))
}

/** An item as a packet holds it. @param {import('prismarine-item').Item | null} item */
function wired(item) {
  const slot = Item.toNotch(item)
  if (!item?.durabilityUsed || !registry.supportFeature('itemsWithComponents')) return slot
  return { ...slot, addedComponentCount: 1, components: [{ type: 'damage', data: item.durabilityUsed }] }
}

/** The number by which clients are told to know an entry of a table. @param {string} table @param {string} entry */
function codeOf(table, entry) {
  const codec = registry.loginPacket.dimensionCodec
  const names = registry.supportFeature('segmentedRegistryCodecData')
    ? codec[`minecraft:${table}`].entries.map((/** @type {any} */ it) => it.key)
    : nbt.simplify(codec)[`minecraft:${table}`].value.map((/** @type {any} */ it) => it.name)
  return names.indexOf(`minecraft:${entry}`)
}

/** Java spells characters beyond the first plane in NBT its own way, and a client that meets ours disconnects. @param {string} text */
const nbtText = (text) => nbt.string(text.replace(/[\u{10000}-\u{10ffff}]/gu, '\u25a1'))

module.exports = {
  VERSION,
  SURVIVAL,
  SPECTATOR,
  registry,
  Block,
  Item,
  stateOf,
  spelt,
  stateSpelt,
  wired,
  codeOf,
  nbtText,
  itemOf,
  toStored,
  fromStored,
  isActive,
  canReach,
}
