// Striking a villager or an animal.

const { recoveryMs } = require('../common/blows')
const { roundTrip } = require('./connection')
const { closeIn, dropsNear, fetch } = require('./fetching')
const { wield } = require('./pack')
const { Refusal } = require('./task')
const { pause, until } = require('./waiting')

/** @typedef {import('./task').Task} Task */
/** @typedef {import('./villager').Villager} Villager */

const TICK_MS = 120
/** Minecraft ignores a blow this soon after the last. */
const SAFE_AFTER_BLOW_MS = 650

/** Whether a `damage_event` is of one entity's blow at another. @param {{entityId: number, sourceCauseId: number}} packet @param {number} by @param {number} at */
const isBlow = ({ entityId, sourceCauseId }, by, at) => entityId === at && sourceCauseId === by + 1

/** @param {Task} task @param {{target: string, weapon: string | null}} hit */
async function hit(task, { target, weapon }) {
  const victim = task.crew.villagers.get(target)
  if (task.again && victim?.lastHurt.by === task.me.who && victim.lastHurt.at >= task.errand.began) return
  if (weapon) task.need(weapon)
  await wield(task.bot, weapon)
  const isReady = () => performance.now() - task.bot.swungAt > recoveryMs(task.bot.heldItem?.name ?? '')
  await task.until(isReady, Number.POSITIVE_INFINITY)
  if (!victim) return hunt(task, target)
  await victim.blows.take(() => strike(task, victim, task.charter.tools[weapon ?? '']?.damage ?? 1))
}

/** Whether the server showed the blow to have landed. @param {Task} task @param {import('prismarine-entity').Entity} entity @param {import('./types').Bot} onlooker */
async function swingAt({ bot }, entity, onlooker) {
  let landed = false
  /** @param {{entityId: number, sourceCauseId: number}} packet */
  function note(packet) {
    landed ||= isBlow(packet, bot.entity.id, entity.id)
  }
  onlooker._client.on('damage_event', note)
  try {
    await bot.lookAt(entity.position.offset(0, 1, 0), true)
    bot.attack(entity)
    bot.swungAt = performance.now()
    await roundTrip(bot)
    await pause(TICK_MS)
    return await until(() => landed, 4 * TICK_MS)
  } finally {
    onlooker._client.off('damage_event', note)
  }
}

/** Blows at one villager take turns, so that each loss of health is put down to the right one. @param {Task} task @param {Villager} victim @param {number} damage */
async function strike(task, victim, damage) {
  await task.until(() => performance.now() - victim.lastHurt.at > SAFE_AFTER_BLOW_MS, 2 * SAFE_AFTER_BLOW_MS)
  task.check()
  const theirs = task.beside(victim, task.charter.blowReach)
  victim.blow = { by: task.me.who, damage }
  try {
    // At the last point of health, with deaths off, a blow lands and changes nothing.
    if (await swingAt(task, theirs.entity, theirs)) victim.takeBlow()
    else if (victim.blow) throw new Refusal('obstructed')
  } finally {
    victim.blow = null
  }
}

/** @param {Task} task @param {string} id */
async function hunt(task, id) {
  const { bot, me } = task
  const animal = Object.values(bot.entities).find((entity) => entity.uuid === id)
  if (!animal && task.again && task.hasGained()) return { killed: true }
  if (!animal) throw new Refusal('gone')
  if (me.feet.xzDistanceTo(animal.position.floored()) > task.charter.blowReach) throw new Refusal('too_far')
  await closeIn(task, animal.position.floored(), task.charter.blowReach)
  const old = new Set(dropsNear(bot, animal.position))
  if (!(await swingAt(task, animal, bot))) throw new Refusal('gone')
  const spoils = dropsNear(bot, animal.position).filter((drop) => !old.has(drop))
  if (bot.entities[animal.id] && !task.crew.herds.isDead(id)) return { killed: false }
  await fetch(task, spoils)
  task.crew.herds.recount()
  return { killed: true }
}

module.exports = { hit, isBlow }
