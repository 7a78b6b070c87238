// Hunger, eating, blows and death.
const { recoveryMs } = require('../common/blows')
const { reachTo } = require('../common/flight')
const { tellOnlookers } = require('./crowd')
const { held, spend, wear } = require('./pack')
const { codeOf, isActive, registry } = require('./registry')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */

const FULL = 20
const WELL_FED = 18
const HEALTH_STEP_S = 4
const EAT_MS = 1600
/** A player's own reach, and as much again that the server allows for lag. */
const BLOW_REACH_M = 3 + 3
const SAFE_AFTER_BLOW_S = 0.5
/** 0.4 blocks a tick, in the protocol's units. */
const KNOCKBACK = registry.supportFeature('entityVelocityIsLpVec3') ? 0.4 : 3200
const STATUS = { dead: 3, ate: 9 }
const [ATTACK, RELEASE_ITEM] = [1, 5]

/** The dead are gone with all that they carried. @param {Player} player @param {number} health @param {number} food */
function setVitals(player, health, food = player.food) {
  Object.assign(player, { health, food })
  player._client.write('update_health', { health, food, foodSaturation: 0 })
  player.emit('remember')
  if (health > 0) return
  player.pack.fill(null)
  player.cursor = null
  player.emit('packChanged')
  player.emit('status', STATUS.dead)
}

/** @param {Server} serv @param {Player | import('./types').Beast} victim @param {string} kind of damage @param {Player} [attacker] */
function showHurt(serv, victim, kind, attacker) {
  const source = attacker ? attacker.id + 1 : 0
  const causes = { sourceTypeId: codeOf('damage_type', kind), sourceCauseId: source, sourceDirectId: source }
  tellOnlookers(serv, victim, 'damage_event', { entityId: victim.id, ...causes })
}

/** @param {Server} serv @param {Player} player @param {number} damage */
const takeDamage = (serv, player, damage) =>
  setVitals(player, Math.max(serv.rules.deaths ? 0 : 1, player.health - damage))

/**
 * The damage of a blow, or 0 if it does not land. One that follows a blow or a change of weapon too soon is weaker.
 * @param {Server} serv @param {Player} attacker @param {Player | import('./types').Beast} victim
 */
function landBlow(serv, attacker, victim) {
  const weapon = held(attacker)?.name ?? ''
  if (!isActive(attacker) || reachTo(attacker.position, victim.position.floored()) > BLOW_REACH_M) return 0
  const force = Math.min(1, (Date.now() - attacker.swungAt + 25) / recoveryMs(weapon))
  attacker.swungAt = Date.now()
  if (serv.age - victim.hurtAt < SAFE_AFTER_BLOW_S) return 0
  victim.hurtAt = serv.age
  wear(attacker)
  showHurt(serv, victim, 'player_attack', attacker)
  return (serv.rules.damage[weapon] ?? 1) * (0.2 + 0.8 * force * force)
}

/** @param {Player} attacker @param {Player} victim @param {Server} serv */
function strike(attacker, victim, serv) {
  const damage = isActive(victim) && landBlow(serv, attacker, victim)
  if (!damage) return
  takeDamage(serv, victim, damage)
  const way = victim.position.minus(attacker.position)
  const push = KNOCKBACK / (Math.hypot(way.x, way.z) || 1)
  victim._client.write('entity_velocity', { entityId: victim.id, velocity: { x: way.x * push, y: 0, z: way.z * push } })
}

/** @param {Player} player @param {Server} serv @param {number} seconds */
function digest(player, serv, seconds) {
  const { hungerInterval, deaths, starvationKills } = serv.rules
  const before = player.hungerSeconds
  player.hungerSeconds += seconds
  /** @param {number} interval */
  const passed = (interval) => Math.floor(player.hungerSeconds / interval) - Math.floor(before / interval)
  const food = Math.max(0, player.food - passed(hungerInterval))
  let health = player.health
  if (food >= WELL_FED) health = Math.min(FULL, health + passed(HEALTH_STEP_S))
  if (food === 0) health = Math.max(deaths && starvationKills ? 0 : 1, health - passed(HEALTH_STEP_S))
  if (health !== player.health || food !== player.food) setVitals(player, health, food)
}

/** @param {Server} serv */
function server(serv) {
  serv.on('tick', (seconds) => {
    for (const player of serv.players.filter(isActive)) digest(player, serv, seconds)
  })
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  /** @type {NodeJS.Timeout | undefined} */
  let meal
  Object.assign(player, { hurtAt: -1, swungAt: 0 })
  // mineflayer takes the first word of its health to mean that it is in the game.
  player.on('connected', () => setImmediate(() => setVitals(player, player.health)))
  player.on('status', (entityStatus) =>
    tellOnlookers(serv, player, 'entity_status', { entityId: player.id, entityStatus }),
  )

  player._client.on('use_item', () => {
    const name = held(player)?.name ?? ''
    clearTimeout(meal)
    if (!registry.foodsByName[name] || player.food >= FULL) return
    meal = setTimeout(() => {
      if (!isActive(player) || held(player)?.name !== name) return
      setVitals(player, player.health, Math.min(FULL, player.food + registry.foodsByName[name].foodPoints))
      spend(player)
      player.emit('status', STATUS.ate)
    }, EAT_MS)
  })
  player._client.on('block_dig', ({ status }) => {
    if (status === RELEASE_ITEM) clearTimeout(meal)
  })
  /** @param {number} target */
  function attack(target) {
    const victim = serv.players.find((other) => other.id === target && other !== player)
    if (victim) strike(player, victim, serv)
    else player.emit('struckOut', target)
  }
  player._client.on('attack', ({ entityId }) => attack(entityId))
  player._client.on('use_entity', ({ mouse, target }) => mouse === ATTACK && attack(target))
}

module.exports = { server, player, landBlow, setVitals, showHurt, takeDamage }
