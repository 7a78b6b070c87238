// Falling and drowning.

const { EYE_M } = require('../common/flight')
const { isActive } = require('./registry')
const { showHurt, takeDamage } = require('./vitals')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */

const SAFE_FALL_M = 3
const BREATH_TICKS = 300
const DROWNING = { damage: 2, everyTicks: 20 }

/** @param {Server} serv @param {Player} player @param {number} up */
function isWet(serv, player, up) {
  const { name, isWaterlogged } = serv.land.blockAt(player.position.offset(0, up, 0).floored())
  return isWaterlogged || /^(water|bubble_column|kelp.*|.*seagrass)$/.test(name)
}

/** @param {Server} serv @param {Player} player @param {string} kind @param {number} damage */
function harm(serv, player, kind, damage) {
  showHurt(serv, player, kind)
  takeDamage(serv, player, damage)
}

/** @param {Server} serv */
function server(serv) {
  serv.on('tick', () => {
    for (const player of serv.players.filter(isActive)) {
      player.breath = isWet(serv, player, EYE_M) ? player.breath - 1 : Math.min(BREATH_TICKS, player.breath + 4)
      if (player.breath > -DROWNING.everyTicks) continue
      player.breath = 0
      harm(serv, player, 'drown', DROWNING.damage)
    }
  })
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  let highest = Number.NEGATIVE_INFINITY
  player.breath = BREATH_TICKS
  player.on('teleport', ({ y }) => {
    highest = y
  })
  player.on('stepped', (isOnGround) => {
    const { y } = player.position
    const isSafe = !isActive(player) || isWet(serv, player, 0)
    const damage = Math.ceil(highest - y - SAFE_FALL_M - 1e-6)
    highest = isOnGround || isSafe ? y : Math.max(highest, y)
    if (isOnGround && !isSafe && damage > 0) harm(serv, player, 'fall', damage)
  })
}

module.exports = { server, player }
