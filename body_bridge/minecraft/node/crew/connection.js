// One client's connection to the server, made again whenever it is lost.
const { EventEmitter } = require('node:events')
const mineflayer = require('mineflayer')
const { Vec3 } = require('vec3')
const { versionOf } = require('../common/names')
const { plainText } = require('./text')
const { Turns, pause, until } = require('./waiting')

/** @typedef {import('./types').Bot} Bot */

const JOIN_MS = 20_000
const RETRY_MS = 500
const ROUND_TRIP_MS = 10_000
const OPERATOR_STATUSES = [26, 27, 28]
const UNUSED_PLUGINS = `anvil block_actions book boss_bar breath chest command_block creative enchantment_table
  experience explosion fishing furnace particle rain scoreboard sound tablist team title villager`.split(/\s+/)

/** Logging in is heavy for both sides, so clients take turns. */
const logins = new Turns()
/** @type {import('prismarine-block').Block[]} */
const blocksByState = []

/** Emits `bot` with each new client, before it has logged in. */
class Connection extends EventEmitter {
  /** Set only while it is in the game with its land loaded. @type {Bot | null} */
  bot = null
  /** Why it is not, once it has tried. @type {string | null} */
  trouble = null
  closed = false

  /** @param {import('./types').Charter} charter @param {string} name */
  constructor(charter, name) {
    super()
    this.charter = charter
    this.name = name
  }

  async keepUp() {
    while (!this.closed) {
      const { ended } = await logins.take(() => this.#join())
      await ended
      await pause(RETRY_MS)
    }
  }

  close() {
    this.closed = true
    this.bot?.quit()
  }

  /** The client, once it is in the game. Python decides how long is too long. */
  async present() {
    await until(() => this.bot || this.closed, Number.POSITIVE_INFINITY)
    if (!this.bot) throw new Error(`${this.name} has left the game`)
    return this.bot
  }

  async #join() {
    const bot = createBot(this.charter, this.name)
    let why = ''
    bot.on('kicked', (reason) => {
      why = `the server said: ${plainText(reason)}`
    })
    bot.on('error', (error) => {
      why ||= error.message || String(/** @type {NodeJS.ErrnoException} */ (error).code)
    })
    const ended = new Promise((resolve) => bot.once('end', resolve)).then(() => {
      bot.isGone = true
      this.bot = null
      this.trouble = why || 'the connection was closed'
    })
    bot.once('inject_allowed', () => {
      this.emit('bot', bot)
    })
    await until(() => bot.isGone || (bot.health !== undefined && hasLand(bot)), JOIN_MS)
    try {
      if (bot.health === undefined) throw new Error('the server did not let it in')
      await roundTrip(bot)
      this.bot = bot
      this.emit('joined', bot)
      if (this.closed) bot.quit()
    } catch (error) {
      why ||= /** @type {Error} */ (error).message
      hangUp(bot)
    }
    return { ended }
  }
}

/** @param {import('./types').Charter} charter @param {string} username */
function createBot({ host, port, viewChunks, protocol, goods }, username) {
  const plugins = Object.fromEntries(UNUSED_PLUGINS.map((name) => [name, false]))
  const manner = { respawn: false, hideErrors: true, defaultChatPatterns: false, physicsEnabled: false }
  const options = { host, port, username, version: versionOf(protocol), viewDistance: viewChunks, plugins, ...manner }
  const bot = /** @type {Bot} */ (mineflayer.createBot({ ...options, auth: 'offline' }))
  Object.assign(bot, { chunks: new Set(), goods: new Set(goods), swungAt: 0 })
  bot.trips = { asked: 0, answered: 0 }
  bot._client.on('statistics', () => {
    bot.trips.answered++
  })
  bot._client.on('entity_status', ({ entityId, entityStatus }) => {
    if (entityId === bot.entity?.id && OPERATOR_STATUSES.includes(entityStatus)) bot.isOperator = true
  })
  bot.once('inject_allowed', () => {
    // Physics reads hundreds of blocks a second, and mineflayer builds each one afresh.
    const blockAt = bot.blockAt
    bot.blockAt = (at, inFull = true) => (inFull ? blockAt(at) : quickBlock(bot, at.floored()))
  })
  return bot
}

/** The shared block of the state at a place: not to be changed. @param {Bot} bot @param {Vec3} at whole numbers */
function stateAt(bot, at) {
  const column = /** @type {any} */ (bot.world.getColumn(at.x >> 4, at.z >> 4))
  if (!column) return null
  const state = column.getBlockStateId({ x: at.x & 15, y: at.y, z: at.z & 15 }) ?? 0
  blocksByState[state] ??= /** @type {import('prismarine-block').Block} */ (
    bot.world.getBlock(new Vec3(at.x, at.y, at.z))
  )
  return blocksByState[state]
}

/** @param {Bot} bot @param {Vec3} position @returns {any} */
function quickBlock(bot, position) {
  const block = stateAt(bot, position)
  if (!block) return null
  const { type, name, metadata, shapes, boundingBox, isWaterlogged } = block
  return {
    type,
    name,
    metadata,
    shapes,
    boundingBox,
    isWaterlogged,
    position,
    getProperties: () => block.getProperties(),
  }
}

/** Whether the land within two chunks has arrived. @param {Bot} bot */
function hasLand(bot) {
  const { x, z } = bot.entity.position.floored()
  const span = [-2, -1, 0, 1, 2]
  return span.every((dx) => span.every((dz) => bot.chunks.has(`${(x >> 4) + dx},${(z >> 4) + dz}`)))
}

/** Wait until the server has dealt with all that was sent: it answers a request for statistics in its turn. @param {Bot} bot */
function roundTrip(bot) {
  return new Promise((resolve, reject) => {
    /** @param {Error} [error] */
    function settle(error) {
      clearTimeout(timer)
      bot._client.off('statistics', answered).off('end', lost)
      if (error) reject(error)
      else resolve(undefined)
    }
    const turn = ++bot.trips.asked
    function answered() {
      if (bot.trips.answered >= turn) settle()
    }
    const lost = () => settle(new Error('the server did not answer'))
    const timer = setTimeout(lost, bot.isGone ? 0 : ROUND_TRIP_MS)
    bot._client.on('statistics', answered).on('end', lost)
    bot._client.write('client_command', { actionId: 'request_stats' })
  })
}

/** End a connection without waiting for the other side. @param {Bot} bot */
function hangUp(bot) {
  bot.end()
  bot._client.socket?.destroy()
}

module.exports = { Connection, hangUp, hasLand, roundTrip, stateAt }
