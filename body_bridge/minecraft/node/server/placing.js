// A right click on a block: using it, tilling it, or putting something against it.
const { randomInt } = require('node:crypto')
const { Vec3 } = require('vec3')
const { ourName } = require('../common/names')
const { tellOnlookers } = require('./crowd')
const { pop } = require('./drops')
const { keyOf } = require('./land')
const { held, spend, wear } = require('./pack')
const { canReach, isActive, itemOf, registry, stateOf } = require('./registry')
const { inscribe } = require('./signs')
const { storeAt } = require('./stores')
const { openWindow } = require('./windows')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */

const FACES = [
  [0, -1, 0],
  [0, 1, 0],
  [0, 0, -1],
  [0, 0, 1],
  [-1, 0, 0],
  [1, 0, 0],
].map(([x, y, z]) => new Vec3(x, y, z))
const UP = FACES[1]
/** In the order of a player's yaw. */
const COMPASS = ['south', 'west', 'north', 'east']
const AHEAD = [FACES[3], FACES[4], FACES[2], FACES[5]]
const REPLACEABLE = new Set(['air', 'cave_air', 'short_grass', 'fern', 'water'])
const NIGHT_TICKS = [12542, 23459]
const [STANDING, SLEEPING] = [0, 2]

/** @param {Server} serv @param {Vec3} at @param {Record<string, string | boolean>} changes */
function alter(serv, at, changes) {
  const block = serv.land.blockAt(at)
  serv.land.set(at, stateOf(block.name, { ...block.getProperties(), ...changes }))
}

/** @param {Server} serv @param {Player} player @param {Vec3 | undefined} bed */
function lie(serv, player, bed) {
  const keys = registry.entitiesByName.player.metadataKeys
  const metadata = [
    { key: keys.indexOf('pose'), type: 'pose', value: bed ? SLEEPING : STANDING },
    { key: keys.indexOf('sleeping_pos'), type: 'optional_block_pos', value: bed },
  ]
  player.bed = bed
  tellOnlookers(serv, player, 'entity_metadata', { entityId: player.id, metadata })
}

/** @type {Record<string, (player: Player, serv: Server, at: Vec3) => void>} */
const USES = {
  crafting_table: (player) => openWindow(player, 'crafting', 'crafting', { slots: Array(10).fill(null), grid: 3 }),
  chest: (player, serv, at) => openWindow(player, 'generic_9x3', 'chest', storeAt(serv, at, 27)),
  furnace: (player, serv, at) => openWindow(player, 'furnace', 'furnace', storeAt(serv, at, 3)),
  oak_door(_, serv, at) {
    const { open, half } = serv.land.blockAt(at).getProperties()
    const halves = [at, at.offset(0, half === 'lower' ? 1 : -1, 0)]
    for (const part of halves) if (serv.land.blockAt(part).name.endsWith('_door')) alter(serv, part, { open: !open })
  },
  sweet_berry_bush(_, serv, at) {
    const age = Number(serv.land.blockAt(at).getProperties().age)
    if (age < 2) return
    alter(serv, at, { age: '1' })
    pop(serv, itemOf('sweet_berries', randomInt(1, 3) + age - 2), at)
    serv.journal.set('regrowth', keyOf(at), serv.age + serv.rules.regrowth)
  },
  white_bed(player, serv, at) {
    const { part, facing } = serv.land.blockAt(at).getProperties()
    const head = part === 'head' ? at : at.plus(AHEAD[COMPASS.indexOf(String(facing))])
    const night = serv.time >= NIGHT_TICKS[0] && serv.time <= NIGHT_TICKS[1]
    if (night && !serv.players.some((other) => other.bed?.equals(head))) lie(serv, player, head)
  },
}

/** The blocks that an item becomes. @param {Player} player @param {string} name @param {Vec3} at @returns {[Vec3, number][]} */
function blocksOf(player, name, at) {
  const heading = Math.round(player.gaze.yaw / 90) & 3
  const facing = COMPASS[heading]
  switch (ourName(name)) {
    case 'oak_door':
      return [
        [at, stateOf(name, { facing, half: 'lower' })],
        [at.plus(UP), stateOf(name, { facing, half: 'upper' })],
      ]
    case 'white_bed':
      return [
        [at, stateOf(name, { facing, part: 'foot' })],
        [at.plus(AHEAD[heading]), stateOf(name, { facing, part: 'head' })],
      ]
    case 'oak_sign':
      return [[at, stateOf(name, { rotation: Math.round(player.gaze.yaw / 22.5 + 8) & 15 })]]
    case 'chest':
    case 'furnace':
      return [[at, stateOf(name, { facing: COMPASS[(heading + 2) & 3] })]]
    case 'wheat_seeds':
      return [[at, stateOf('wheat')]]
    default:
      return registry.blocksByName[name] && name !== 'wheat' ? [[at, stateOf(name)]] : []
  }
}

/** @param {Server} serv @param {Vec3} at */
function isStoodIn(serv, at) {
  return serv.players.filter(isActive).some(({ position }) => {
    const gap = position.minus(at.offset(0.5, 0, 0.5))
    return Math.abs(gap.x) < 0.8 && Math.abs(gap.z) < 0.8 && gap.y > -1.8 && gap.y < 0.99
  })
}

/** @param {Server} serv @param {Vec3} at @param {number} state */
function fits(serv, at, state) {
  const { name, boundingBox } = registry.blocksByStateId[state]
  if (!REPLACEABLE.has(serv.land.blockAt(at).name)) return false
  if (name === 'wheat') return serv.land.blockAt(at.minus(UP)).name === 'farmland'
  return boundingBox === 'empty' || !isStoodIn(serv, at)
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  let blankSign = ''

  /** @param {string} name @param {Vec3} at */
  function put(name, at) {
    const blocks = blocksOf(player, name, at)
    if (!blocks.length || !blocks.every(([place, state]) => fits(serv, place, state))) return
    spend(player)
    for (const [place, state] of blocks) serv.land.set(place, state)
    if (ourName(name) !== 'oak_sign') return
    blankSign = keyOf(at)
    player._client.write('open_sign_entity', { location: at, isFrontText: true })
  }

  player._client.on('block_place', ({ location, direction }) => {
    const at = new Vec3(location.x, location.y, location.z)
    if (!canReach(player, at) || !FACES[direction]) return
    const clicked = serv.land.blockAt(at).name
    const item = held(player)
    const use = USES[ourName(clicked)]
    if (use && !(player.crouching && item)) return use(player, serv, at)
    if (!item || clicked === 'air') return
    if (!item.name.endsWith('_hoe')) return put(item.name, REPLACEABLE.has(clicked) ? at : at.plus(FACES[direction]))
    if (!['grass_block', 'dirt'].includes(clicked) || serv.land.blockAt(at.plus(UP)).name !== 'air') return
    wear(player)
    serv.land.set(at, stateOf('farmland', { moisture: 7 }))
  })
  player._client.on('update_sign', ({ location, text1, text2, text3, text4 }) => {
    if (keyOf(location) !== blankSign) return
    blankSign = ''
    inscribe(
      serv,
      location,
      [text1, text2, text3, text4].map((line) => line.slice(0, 384)),
    )
  })
  player._client.on('player_input', ({ inputs }) => {
    if (!registry.supportFeature('sneakUsesEntityAction')) player.crouching = inputs.shift
  })
  player._client.on('entity_action', ({ actionId }) => {
    if (String(actionId).endsWith('_sneaking')) player.crouching = actionId === 'start_sneaking'
    if (actionId === 'stop_sleeping' && player.bed) lie(serv, player, undefined)
  })
}

module.exports = { player }
