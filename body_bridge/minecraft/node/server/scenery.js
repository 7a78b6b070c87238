// Sending a player the land around it.

const nbt = require('prismarine-nbt')
const { Vec3 } = require('vec3')
const { keyOf } = require('./land')
const { registry } = require('./registry')
const { sendSigns } = require('./signs')

const FIRST_VIEW_CHUNKS = 3
const WIDEST_VIEW_CHUNKS = 8
const FULL_DAYLIGHT = new Uint8Array(2048).fill(0xff)
const HEIGHTMAPS = JSON.stringify(registry.protocol.play.toClient.types.packet_map_chunk).includes('"anonymousNbt"')
  ? nbt.comp({})
  : []

/** Daylight reaches every block, in the sections that hold any and the one above. @param {any} chunk */
function lightOf(chunk) {
  const used = chunk.sections.map((/** @type {any} */ section) => !section.isEmpty())
  const [lowest, count] = [used.indexOf(true), used.lastIndexOf(true) - used.indexOf(true) + 2]
  const skyLightMask = [[0, (2 ** count - 1) << (lowest + 1)]]
  const none = { blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [], blockLight: [] }
  return { skyLightMask, skyLight: Array(count).fill(FULL_DAYLIGHT), ...none }
}

/**
 * A function that brings a player's chunks up to date with where it stands.
 * @param {import('./types').Player} player @param {import('./types').Server} serv
 */
function landSender(player, serv) {
  const { chunks: sent, _client: client } = player
  let view = FIRST_VIEW_CHUNKS
  let last = ''
  /** @param {{viewDistance?: number}} settings */
  const widen = ({ viewDistance = 0 }) => {
    view = Math.max(FIRST_VIEW_CHUNKS, Math.min(viewDistance, WIDEST_VIEW_CHUNKS))
  }
  widen(/** @type {any} */ (client).wishes ?? {})
  client.on('settings', widen)
  return () => {
    const middle = new Vec3(Math.floor(player.position.x) >> 4, view, Math.floor(player.position.z) >> 4)
    if (keyOf(middle) === last) return
    last = keyOf(middle)
    client.write('update_view_position', { chunkX: middle.x, chunkZ: middle.z })
    for (const [key, { x, z }] of sent) {
      // One chunk of slack, so that pacing along a border sends nothing.
      if (Math.max(Math.abs(x - middle.x), Math.abs(z - middle.z)) <= view + 1) continue
      sent.delete(key)
      client.write('unload_chunk', { chunkX: x, chunkZ: z })
    }
    for (let x = middle.x - view; x <= middle.x + view; x++) {
      for (let z = middle.z - view; z <= middle.z + view; z++) {
        const at = new Vec3(x, 0, z)
        if (sent.has(keyOf(at))) continue
        sent.set(keyOf(at), at)
        const chunk = serv.land.column(x, z)
        const blocks = { heightmaps: HEIGHTMAPS, chunkData: chunk.dump(), blockEntities: [] }
        client.write('map_chunk', { x, z, ...blocks, ...lightOf(chunk) })
        sendSigns(player, serv, x, z)
      }
    }
  }
}

module.exports = { WIDEST_VIEW_CHUNKS, landSender }
