// Joining and leaving: each player comes back as it left.

const { Vec3 } = require('vec3')
const { keyOf } = require('./land')
const { looseItems, stow } = require('./pack')
const { SPECTATOR, fromStored, nbtText, registry, toStored } = require('./registry')
const { WIDEST_VIEW_CHUNKS, landSender } = require('./scenery')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */

const OPERATOR_STATUS = 28
const CHUNKS_ARE_COMING = 13

/** @param {Server} serv */
function server(serv) {
  serv._server.on('connection', (/** @type {any} */ client) => {
    client.once('settings', (/** @type {object} */ wishes) => Object.assign(client, { wishes }))
  })
  serv.on('remember', () => {
    for (const player of serv.players) player.emit('remember')
  })
  serv.land.on('change', (at, block) => {
    const chunk = keyOf({ x: at.x >> 4, y: 0, z: at.z >> 4 })
    const told = serv.players.filter((player) => player.chunks.has(chunk))
    tell(serv, told, 'block_change', { location: at, type: block.stateId })
  })
}

/** @param {Server} serv @param {Player[]} players @param {string} name @param {object} packet */
function tell(serv, players, name, packet) {
  serv._server.writeToClients(
    players.map((player) => /** @type {any} */ (player._client)),
    name,
    packet,
  )
}

/** @param {Player[]} players */
const listing = (players) => ({
  action: { add_player: true, update_game_mode: true, update_listed: true },
  data: players.map(({ uuid, username: name, gameMode: gamemode }) => ({
    uuid,
    player: { name, properties: [] },
    gamemode,
    listed: 1,
  })),
})

/** @param {Player} player */
function sendAbilities(player) {
  const flags = player.gameMode === SPECTATOR ? 0b111 : 0
  player._client.write('abilities', { flags, flyingSpeed: 0.05, walkingSpeed: 0.1 })
}

/** @param {Server} serv @param {Player} player @param {number} gameMode */
function setGameMode(serv, player, gameMode) {
  player.gameMode = gameMode
  player._client.write('game_state_change', { reason: 'change_game_mode', gameMode })
  tell(serv, serv.players, 'player_info', listing([player]))
  sendAbilities(player)
}

/** @param {Player} player @param {string} why */
function kick(player, why) {
  player._client.write('kick_disconnect', { reason: nbtText(why) })
  player._client.socket.end()
}

/** Packets hold the fields of every version, and each takes those that it knows. @param {Player} player @param {Vec3} origin */
function welcome(player, origin) {
  const { _client: client, id: entityId, gameMode } = player
  const usual = registry.loginPacket
  const worldState = { ...usual.worldState, gamemode: gameMode === SPECTATOR ? 'spectator' : 'survival', isFlat: false }
  client.write('login', { ...usual, entityId, gameMode, worldState, viewDistance: WIDEST_VIEW_CHUNKS })
  const globalPos = { dimensionName: 'minecraft:overworld', location: origin }
  client.write('spawn_position', { location: origin, angle: 0, globalPos, yaw: 0, pitch: 0 })
  client.write('held_item_slot', { slot: 0 })
  sendAbilities(player)
  player.emit('teleport', player.position)
  client.write('game_state_change', { reason: CHUNKS_ARE_COMING, gameMode: 0 })
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  const { username, uuid } = player._client
  const twin = serv.players.find((other) => other.username === username)
  if (twin) {
    twin.emit('leave')
    kick(twin, 'You logged in from another location')
  }
  const [x, z] = serv.land.wilderness.origin
  const origin = new Vec3(x, serv.land.wilderness.groundY(x, z) + 1, z)
  const saved = serv.journal.table('players').get(username)
  Object.assign(player, {
    username,
    uuid,
    position: saved ? new Vec3(saved.x, saved.y, saved.z) : origin.offset(0.5, 0, 0.5),
    // A newcomer only watches, until the operator lets it play.
    gameMode: saved?.gameMode ?? SPECTATOR,
    health: saved?.health ?? 20,
    food: saved?.food ?? 20,
    hungerSeconds: saved?.hungerSeconds ?? 0,
    pack: fromStored(saved?.pack ?? Array(36).fill(null)),
    heldItemSlot: 0,
    chunks: new Map(),
  })
  const sendLand = landSender(player, serv)

  player.login = () => {
    if (player._client.ended) return
    welcome(player, origin)
    sendLand()
    tell(serv, serv.players, 'player_info', listing([player]))
    serv.players.push(player)
    player._client.write('player_info', listing(serv.players))
    player.arrived = true
    player.emit('connected')
    for (const item of fromStored(saved?.loose ?? [])) if (item) stow(player, item)
    if (username !== serv.rules.operator) return
    player._client.write('entity_status', { entityId: player.id, entityStatus: OPERATOR_STATUS })
  }
  player.once('leave', () => {
    player.emit('disconnected')
    player.emit('remember')
    player.arrived = false
    serv.players = serv.players.filter((other) => other !== player)
    tell(serv, serv.players, 'player_remove', { players: [uuid] })
  })
  player._client.on('end', () => player.emit('leave'))
  player.on('moved', sendLand)
  player._client.on('client_command', ({ actionId }) => {
    if (actionId === 'request_stats') player._client.write('statistics', { entries: [] })
  })
  player.on('remember', () => {
    if (!player.arrived) return
    const { gameMode, health, food, hungerSeconds, position } = player
    const carried = { pack: toStored(player.pack), loose: toStored(looseItems(player)) }
    serv.journal.set('players', username, { ...position, gameMode, health, food, hungerSeconds, ...carried })
  })
}

module.exports = { server, player, kick, setGameMode, tell }
