// Breaking blocks, and what they drop.
const { randomInt } = require('node:crypto')
const { Vec3 } = require('vec3')
const { ourName } = require('../common/names')
const { pop } = require('./drops')
const { keyOf } = require('./land')
const { held, wear } = require('./pack')
const { canReach, itemOf, registry } = require('./registry')
const { removeStore } = require('./stores')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */
/** @typedef {import('prismarine-block').Block} Block */

const [START, FINISH] = [0, 2]
const LEAST_SHARE_OF_TIME = 0.7

/** @type {Record<string, Record<string, number>>} */
const YIELDS = {
  stone: { cobblestone: 1 },
  coal_ore: { coal: 1 },
  grass_block: { dirt: 1 },
  farmland: { dirt: 1 },
  podzol: { dirt: 1 },
  iron_ore: { raw_iron: 1 },
  tall_grass: {},
  large_fern: {},
  snow: {},
  vine: {},
}

/** @param {Block} block @returns {Record<string, number>} */
function yieldOf(block) {
  if (block.name === 'wheat')
    return block.metadata === 7 ? { wheat: 1, wheat_seeds: randomInt(1, 5) } : { wheat_seeds: 1 }
  if (block.name === 'melon') return { melon_slice: randomInt(3, 8) }
  if (ourName(block.name) === 'leaves') return block.name === 'oak_leaves' && !randomInt(200) ? { apple: 1 } : {}
  if (ourName(block.name) === 'grass') return randomInt(8) ? {} : { wheat_seeds: 1 }
  return YIELDS[block.name] ?? (registry.itemsByName[block.name] ? { [block.name]: 1 } : {})
}

/** @param {Player} player @param {Server} serv @param {Vec3} at */
function breakBlock(player, serv, at) {
  const block = serv.land.blockAt(at)
  const harvest = block.canHarvest(held(player)?.type ?? null) ? yieldOf(block) : {}
  if (block.hardness) wear(player)
  serv.land.set(at, 0)
  for (const [name, count] of Object.entries(harvest)) pop(serv, itemOf(name, count), at)
  // A plant goes with its ground, and so does the top of a tall one.
  const above = serv.land.blockAt(at.offset(0, 1, 0))
  if (above.type && above.boundingBox === 'empty' && !above.hardness) serv.land.set(at.offset(0, 1, 0), 0)
}

/** @param {Server} serv */
function server(serv) {
  serv.land.on('change', (at, block, before) => {
    if (block.name === before.name) return
    removeStore(serv, at)
    for (const table of ['signs', 'fires']) serv.journal.set(table, keyOf(at), null)
  })
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  let digging = { key: '', readyAt: 0 }
  player._client.on('block_dig', ({ status, location }) => {
    if (status !== START && status !== FINISH) return
    const at = new Vec3(location.x, location.y, location.z)
    if (!canReach(player, at)) return
    const block = serv.land.blockAt(at)
    if (status === START) {
      const ms = block.digTime(held(player)?.type ?? null, false, false, false)
      digging = { key: keyOf(at), readyAt: Date.now() + ms * LEAST_SHARE_OF_TIME - 250 }
    } else if (block.diggable && block.type && digging.key === keyOf(at) && Date.now() >= digging.readyAt) {
      breakBlock(player, serv, at)
    } else {
      player._client.write('block_change', { location, type: block.stateId })
    }
  })
}

module.exports = { server, player }
