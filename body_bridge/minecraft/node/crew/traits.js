// What a body makes of each block, and what Python is told to call it.

const { ourName } = require('../common/names')

const SOIL = /^(grass_block|dirt|coarse_dirt|rooted_dirt|podzol|mycelium|mud|moss_block|clay|snow_block)$/
const ROCK = /^(stone|granite|diorite|andesite|tuff|calcite|deepslate|sandstone|(coal|iron|copper)_ore)$/
const WATER = /^(water|bubble_column|kelp|kelp_plant|seagrass|tall_seagrass)$/
const HARMFUL =
  /^(lava|fire|soul_fire|cobweb|cactus|magma_block|sweet_berry_bush|campfire|powder_snow|wither_rose|pointed_dripstone)$/
const FURNITURE = /^(chest|furnace|crafting_table|melon|pumpkin|cobblestone|oak_planks|oak_log)$|_bed$/
/** Things that a body passes through, and that somebody put there. */
const MADE = /^(wheat|carrots|potatoes|beetroots|ladder)$|torch$|_sign$|rail$/
const RIPE_BERRIES = 2

/** Flowers, snow and the like are swept away by whoever needs the spot. @param {{name: string, boundingBox: string}} block */
const isWeed = ({ name, boundingBox }) =>
  name === 'snow' || (boundingBox === 'empty' && ![WATER, HARMFUL, MADE].some((kind) => kind.test(name)))

const UNKNOWN = {
  open: false,
  floor: false,
  water: false,
  door: false,
  leaves: false,
  cutCost: 0,
  clamber: false,
  made: false,
}
/** @type {(typeof UNKNOWN)[]} */
const byState = []

/** `cutCost` is in metres of walking, and 0 for what is never cut through. @param {import('prismarine-block').Block | null} block */
function traitsOf(block) {
  if (!block) return UNKNOWN
  if (byState[block.stateId]) return byState[block.stateId]
  const name = ourName(block.name)
  const [door, leaves, water] = [name === 'oak_door', name === 'leaves', WATER.test(name)]
  const top = door ? 0 : Math.max(0, ...block.shapes.map((shape) => shape[4]))
  const open = !HARMFUL.test(name) && !water && top < 0.2
  const floor = !HARMFUL.test(name) && !leaves && top >= 0.2 && top <= 1
  const cutCost = leaves ? 3 : SOIL.test(name) ? 5 : ROCK.test(name) ? 14 : 0
  const made = !cutCost && !isWeed(block)
  byState[block.stateId] = { open, floor, water, door, leaves, cutCost, clamber: FURNITURE.test(name), made }
  return byState[block.stateId]
}

/** Runs of states, each with its name in Python. @param {any} registry @returns {[string, number, number][]} */
function blockNames(registry) {
  return registry.blocksArray.flatMap((/** @type {any} */ block) => {
    const { minStateId: first, maxStateId: last } = block
    const name = WATER.test(block.name) ? 'water' : ourName(block.name)
    if (name !== 'sweet_berry_bush') return [[name !== 'grass' && isWeed(block) ? 'air' : name, first, last]]
    return [
      ['bare_bush', first, first + RIPE_BERRIES - 1],
      [name, first + RIPE_BERRIES, last],
    ]
  })
}

module.exports = { blockNames, isWeed, traitsOf }
