// The words on signs.
const nbt = require('prismarine-nbt')
const { hasJsonText } = require('../common/names')
const { keyOf, placeOf } = require('./land')
const { nbtText, registry } = require('./registry')

/** Its place among the kinds of block entity. */
const SIGN = 7

/** In JSON, any character can go as ASCII. @param {string} text */
function asciiJson(text) {
  return JSON.stringify({ text }).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

/** @param {import('vec3').Vec3} at @param {string[]} lines */
function signPacket(at, lines) {
  /** @param {string[]} texts */
  function side(texts) {
    const messages = texts.map((text) => (hasJsonText(registry) ? asciiJson(text) : nbtText(text).value))
    return nbt.comp({ messages: nbt.list({ type: 'string', value: messages }) })
  }
  return {
    location: at,
    action: SIGN,
    nbtData: nbt.comp({ front_text: side(lines), back_text: side(['', '', '', '']) }),
  }
}

/** @param {import('./types').Server} serv @param {import('vec3').Vec3} at @param {string[]} lines */
function inscribe(serv, at, lines) {
  serv.journal.set('signs', keyOf(at), lines)
  for (const player of serv.players) if (player.arrived) player._client.write('tile_entity_data', signPacket(at, lines))
}

/**
 * @param {import('./types').Player} player @param {import('./types').Server} serv
 * @param {number} chunkX @param {number} chunkZ
 */
function sendSigns(player, serv, chunkX, chunkZ) {
  for (const [key, lines] of serv.journal.table('signs')) {
    const at = placeOf(key)
    if (at.x >> 4 === chunkX && at.z >> 4 === chunkZ) player._client.write('tile_entity_data', signPacket(at, lines))
  }
}

module.exports = { inscribe, sendSigns }
