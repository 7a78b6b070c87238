// Boats. As in the game, the rower's client says where its boat goes. One that is left is gone.

const { randomUUID } = require('node:crypto')
const { Vec3 } = require('vec3')
const { EYE_M, reachTo } = require('../common/flight')
const { ourName } = require('../common/names')
const { refreshSights, tellOnlookers } = require('./crowd')
const { gazeOf } = require('./drops')
const { held, spend } = require('./pack')
const { isActive, registry } = require('./registry')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */

const REACH_M = 4.5
const MOST_M_A_MOVE = 10
const [ATTACK, LEAVES_VEHICLE] = [1, 0x02]

/** @param {Server} serv */
function server(serv) {
  serv.boats = new Set()
}

/** Put the boat in the hand on the water that the player looks at. @param {Player} player @param {Server} serv */
function launch(player, serv) {
  const name = held(player)?.name ?? ''
  if (!isActive(player) || ourName(name) !== 'oak_boat') return
  const eye = player.position.offset(0, EYE_M, 0)
  const sight = Array.from({ length: REACH_M * 10 }, (_, i) => eye.plus(gazeOf(player).scaled(i / 10)))
  const position = sight.find((at) => serv.land.blockAt(at.floored()).name === 'water')
  if (!position) return
  spend(player)
  const species = registry.entitiesByName[name] ? name : 'boat'
  serv.boats.add({ id: ++serv.entityMaxId, uuid: randomUUID(), species, position, gaze: player.gaze })
  refreshSights(serv)
}

/** @param {Player} player @param {Server} serv */
function alight(player, serv) {
  const { boat } = player
  if (!boat) return
  player.boat = undefined
  tellOnlookers(serv, boat, 'set_passengers', { entityId: boat.id, passengers: [] })
  serv.boats.delete(boat)
  player.emit('teleport', boat.position.offset(0, 0.6, 0))
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  const client = player._client
  client.on('use_item', () => launch(player, serv))
  client.on('use_entity', ({ target, mouse }) => {
    const boat = [...serv.boats].find(({ id }) => id === target)
    if (!boat || mouse === ATTACK || reachTo(player.position, boat.position.floored()) > REACH_M) return
    if (!isActive(player) || serv.players.some((other) => other.boat === boat)) return
    player.boat = boat
    tellOnlookers(serv, boat, 'set_passengers', { entityId: boat.id, passengers: [player.id] })
  })
  client.on('vehicle_move', ({ x, y, z, yaw }) => {
    const [{ boat }, position] = [player, new Vec3(x, y, z)]
    const isAfloat = serv.land.blockAt(position.floored()).boundingBox === 'empty'
    if (!boat || !isAfloat || !(position.distanceTo(boat.position) <= MOST_M_A_MOVE)) return
    Object.assign(boat, { position, gaze: { yaw, pitch: 0 } })
    player.position = position
    player.emit('moved')
  })
  client.on('steer_vehicle', ({ jump }) => jump & LEAVES_VEHICLE && alight(player, serv))
  client.on('player_input', ({ inputs }) => inputs.shift && alight(player, serv))
  player.on('disconnected', () => player.boat && serv.boats.delete(player.boat))
}

module.exports = { server, player }
