// The operator's commands, spelt as in vanilla. Only `vitals` is our own.
const { Vec3 } = require('vec3')
const { hasJsonText } = require('../common/names')
const { setGameMode } = require('./arrivals')
const { stow } = require('./pack')
const { SPECTATOR, SURVIVAL, itemOf, registry, stateSpelt } = require('./registry')
const { inscribe } = require('./signs')
const { chatLine } = require('./speech')
const { setVitals } = require('./vitals')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */

/** @param {string[]} words */
function place(words) {
  const [x, y, z] = words.map(Number)
  if (!Number.isFinite(x + y + z)) throw new Error('expected three numbers')
  return new Vec3(x, y, z)
}

/** @param {Server} serv @param {string} name */
function named(serv, name) {
  const found = serv.players.find((player) => player.username === name && player.arrived)
  if (!found) throw new Error('no player was found')
  return found
}

/** @type {Record<string, (serv: Server, words: string[]) => void>} */
const COMMANDS = {
  tp: (serv, [name, ...at]) => named(serv, name).emit('teleport', place(at)),
  gamemode: (serv, [mode, name]) => setGameMode(serv, named(serv, name), mode === 'survival' ? SURVIVAL : SPECTATOR),
  // Only `effect give NAME instant_health` and `saturation`, at full strength.
  effect(serv, [, name, effect]) {
    const player = named(serv, name)
    setVitals(player, effect === 'instant_health' ? 20 : player.health, effect === 'saturation' ? 20 : player.food)
  },
  give: (serv, [name, item, count]) => stow(named(serv, name), itemOf(item, Number(count))),
  kill: (serv, [name]) => setVitals(named(serv, name), 0),
  vitals: (serv, [name, health, food]) => setVitals(named(serv, name), Number(health), Number(food)),
  clear(serv, [name, item, count]) {
    const player = named(serv, name)
    let left = count ? Number(count) : Number.POSITIVE_INFINITY
    for (const [slot, stack] of player.pack.entries()) {
      if (!stack || (item && stack.name !== item)) continue
      const taken = Math.min(left, stack.count)
      left -= taken
      stack.count -= taken
      if (!stack.count) player.pack[slot] = null
    }
    player.emit('packChanged')
  },
  time(serv, [, ticks]) {
    serv.time = Number(ticks)
    serv.emit('timeSet')
  },
  setblock: (serv, [x, y, z, block]) => serv.land.set(place([x, y, z]), stateSpelt(block)),
  // Only `data modify block X Y Z front_text.messages[N] set value 'TEXT'`, for one line of a sign.
  data(serv, [, , x, y, z, ...rest]) {
    const [, number, quoted] = rest.join(' ').match(/^front_text\.messages\[([0-3])\] set value '(.*)'$/) ?? []
    const lines = serv.journal.table('signs').get(`${x},${y},${z}`) ?? ['', '', '', '']
    const text = quoted.replace(/\\(.)/g, '$1')
    inscribe(serv, place([x, y, z]), lines.with(Number(number), hasJsonText(registry) ? JSON.parse(text) : text))
  },
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  /** @param {string} line */
  function handleCommand(line) {
    const [name, ...words] = line.split(' ')
    try {
      if (player.username !== serv.rules.operator) throw new Error('only the run itself gives commands here')
      if (!Object.hasOwn(COMMANDS, name)) throw new Error('unknown command')
      COMMANDS[name](serv, words)
    } catch (error) {
      player._client.write('system_chat', chatLine(`/${name}: ${/** @type {Error} */ (error).message}`))
    }
  }
  player._client.on('chat_command', ({ command }) => handleCommand(command))
}

module.exports = { player }
