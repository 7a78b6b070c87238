// The operator's commands, spelt as in vanilla. Only `vitals` is our own.
const { Vec3 } = require('vec3')
const { stow } = require('./pack')
const { SPECTATOR, SURVIVAL, itemOf, stateOf } = require('./registry')
const { inscribe } = require('./signs')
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
  gamemode: (serv, [mode, name]) => named(serv, name).setGameMode(mode === 'survival' ? SURVIVAL : SPECTATOR),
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
  setblock(serv, [x, y, z, block]) {
    const [name, ...properties] = block.split(/[[,\]]/).filter(Boolean)
    serv.land.set(place([x, y, z]), stateOf(name, Object.fromEntries(properties.map((pair) => pair.split('=')))))
  },
  // Only `data merge block X Y Z {TextN:'JSON'}`, for one line of a sign.
  data(serv, [, , x, y, z, ...tag]) {
    const [, number, quoted] = tag.join(' ').match(/^\{Text([1-4]):'(.*)'\}$/) ?? []
    const lines = serv.journal.table('signs').get(`${x},${y},${z}`) ?? ['', '', '', '']
    inscribe(serv, place([x, y, z]), lines.with(Number(number) - 1, JSON.parse(quoted.replace(/\\(.)/g, '$1')).text))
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
      player.chat({ text: `/${name}: ${/** @type {Error} */ (error).message}`, color: 'red' })
    }
  }
  Object.assign(player, { handleCommand })
}

module.exports = { player }
