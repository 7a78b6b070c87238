// Between the game's names and Folkmoot's, which knows one kind of wood.

const WOOD = '(?:oak|spruce|birch|jungle|acacia|dark_oak|mangrove|cherry|pale_oak)'
const WOODEN = new RegExp(`^${WOOD}_(log|planks|door|sign|boat)$`)
/** @type {Record<string, string>} */
const OURS = { short_grass: 'grass', fern: 'grass', raw_iron: 'iron_ore', cave_air: 'air', void_air: 'air' }
/** Blocks that later versions call otherwise. @type {Record<string, string>} */
const RENAMED = { grass: 'short_grass', grass_path: 'dirt_path', chain: 'iron_chain', iron_chain: 'chain' }

/** Of an item or a block. @param {string} name */
const ourName = (name) => OURS[name] ?? (name.endsWith('_leaves') ? 'leaves' : name.replace(WOODEN, 'oak_$1'))

/** @param {string} ours */
const gameItem = (ours) => (ours === 'iron_ore' ? 'raw_iron' : ours)

/** What this version calls a block of any version. @param {any} registry @param {string} name */
const gameBlock = (registry, name) => (registry.blocksByName[name] ? name : (RENAMED[name] ?? name))

/** The name under which the libraries have the data of a protocol. @param {number} protocol */
function versionOf(protocol) {
  const known = require('minecraft-data').versionsByMinecraftVersion.pc
  const { testedVersions } = require('mineflayer/lib/version')
  return testedVersions.findLast((/** @type {string} */ name) => known[name]?.version === protocol)
}

/** Whether a sign's lines are JSON. No table of features says. @param {any} registry */
const hasJsonText = (registry) => registry.version['<']('1.21.5')

module.exports = { ourName, gameItem, gameBlock, versionOf, hasJsonText }
