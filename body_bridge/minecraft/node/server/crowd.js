// Who sees whom, and where. Passing on every step is most of a server's work, so only watchers get moves smoothly.
const { Vec3 } = require('vec3')
const { tell } = require('./arrivals')
const { SPECTATOR, isActive, registry, wired } = require('./registry')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */
/** @typedef {import('./types').Thing} Thing */

const TICKS_PER_UPDATE = 2
const TICKS_PER_VILLAGERS_UPDATE = 20
const PLAYER_SIGHT_M = 24
const ANIMAL_SIGHT_M = 64
const WATCHER_SIGHT_M = 128
const ITEM_METADATA = { key: registry.entitiesByName.item.metadataKeys.indexOf('item'), type: 'item_stack' }
const STILL = { dx: 0, dy: 0, dz: 0, velocity: new Vec3(0, 0, 0), onGround: true }

/** @param {number} degrees */
const angleByte = (degrees) => (Math.round((degrees * 256) / 360) << 24) >> 24

/** @param {Thing} thing */
const pose = (thing) => ({
  entityId: thing.id,
  ...thing.position,
  ...('gaze' in thing ? thing.gaze : { yaw: 0, pitch: 0 }),
})

/** @param {{yaw: number, pitch: number}} gaze */
const inBytes = ({ yaw, pitch }) => ({ yaw: angleByte(yaw), pitch: angleByte(pitch), headPitch: angleByte(yaw) })

/** @param {Player} viewer @param {Thing} thing */
function show(viewer, thing) {
  const now = pose(thing)
  const kind = registry.entitiesByName['species' in thing ? thing.species : 'item' in thing ? 'item' : 'player']
  viewer.sees.set(thing, now)
  const identity = { objectUUID: thing.uuid, type: kind.id, objectData: 0 }
  viewer._client.write('spawn_entity', { ...now, ...inBytes(now), ...identity, ...STILL })
  if (!('item' in thing)) return
  viewer._client.write('entity_metadata', {
    entityId: thing.id,
    metadata: [{ ...ITEM_METADATA, value: wired(thing.item) }],
  })
}

/** @param {Player} viewer @param {Thing} thing */
function showMove(viewer, thing) {
  const [now, shown] = [pose(thing), viewer.sees.get(thing)]
  if (!shown) return
  if (now.yaw !== shown.yaw) viewer._client.write('entity_head_rotation', { ...now, headYaw: angleByte(now.yaw) })
  else if (now.x === shown.x && now.y === shown.y && now.z === shown.z) return
  if (registry.supportFeature('entityTeleportHasRelativeFlags'))
    viewer._client.write('sync_entity_position', { ...now, ...STILL })
  else viewer._client.write('entity_teleport', { ...now, ...inBytes(now), ...STILL })
  viewer.sees.set(thing, now)
}

/** @param {Player} viewer @param {Server} serv */
const isWatcher = (viewer, serv) => viewer.gameMode === SPECTATOR && viewer.username !== serv.rules.operator

/** Bring what each player sees up to date. @param {Server} serv */
function refreshSights(serv) {
  const things = [...serv.players.filter(isActive), ...serv.drops, ...serv.beasts, ...serv.boats]
  for (const viewer of serv.players.filter((player) => player.arrived)) {
    /** @param {Thing} it */
    const range = (it) =>
      isWatcher(viewer, serv) ? WATCHER_SIGHT_M : 'species' in it ? ANIMAL_SIGHT_M : PLAYER_SIGHT_M
    const near = new Set(things.filter((it) => it !== viewer && it.position.xzDistanceTo(viewer.position) <= range(it)))
    const lost = [...viewer.sees.keys()].filter((thing) => !near.has(thing))
    if (lost.length) viewer._client.write('entity_destroy', { entityIds: lost.map((thing) => thing.id) })
    for (const thing of lost) viewer.sees.delete(thing)
    for (const thing of near) if (!viewer.sees.has(thing)) show(viewer, thing)
  }
}

/** A player is told of itself too. @param {Server} serv @param {Thing} thing @param {string} name @param {object} packet */
function tellOnlookers(serv, thing, name, packet) {
  tell(
    serv,
    serv.players.filter((viewer) => viewer === thing || viewer.sees.has(thing)),
    name,
    packet,
  )
}

/** @param {Server} serv */
function server(serv) {
  serv.on('tick', (_, count) => {
    if (count % TICKS_PER_UPDATE) return
    const everyone = count % TICKS_PER_VILLAGERS_UPDATE === 0
    const viewers = serv.players.filter((player) => everyone || isWatcher(player, serv))
    // Corked, each client gets the whole update in one write.
    const sockets = viewers.map((player) => player._client.socket)
    for (const socket of sockets) socket.cork()
    if (everyone) refreshSights(serv)
    for (const viewer of viewers) for (const thing of viewer.sees.keys()) showMove(viewer, thing)
    setImmediate(() => {
      for (const socket of sockets) socket.uncork()
    })
  })
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  let teleports = 0
  let confirmed = 0
  Object.assign(player, { sees: new Map(), gaze: { yaw: 0, pitch: 0 } })

  player.on('teleport', (position) => {
    player.position = position
    const flags = registry.supportFeature('positionPacketHasBitflags') ? {} : 0
    player._client.write('position', { ...position, ...player.gaze, ...STILL, flags, teleportId: ++teleports })
    if (!player.arrived) return
    player.emit('moved')
    refreshSights(serv)
  })
  player._client.on('teleport_confirm', ({ teleportId }) => {
    confirmed = teleportId
  })
  for (const name of ['position', 'look', 'position_look', 'flying']) {
    player._client.on(name, ({ x, y, z, yaw, pitch, onGround, flags }) => {
      // Steps that were on their way during a teleport would undo it.
      if (!player.arrived || confirmed !== teleports) return
      if (Number.isFinite(yaw + pitch)) player.gaze = { yaw, pitch }
      if (player.boat) return
      if (Number.isFinite(x + y + z)) player.position = new Vec3(x, y, z)
      player.emit('moved')
      player.emit('stepped', onGround ?? flags.onGround)
    })
  }
  player.on('connected', () => refreshSights(serv))
}

module.exports = { server, player, refreshSights, showMove, tellOnlookers }
