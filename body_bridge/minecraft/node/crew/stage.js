// The operator: a watcher that gives the commands of `Stage`. No villager's client ever gives one.
// Python repeats a cue that a crash cut short, so each can be given twice.
const { Vec3 } = require('vec3')
const { gameBlock, gameItem, hasJsonText } = require('../common/names')
const { Connection, hangUp, hasLand, roundTrip } = require('./connection')
const { carried, plus, sortsOf } = require('./pack')
const { blockNames } = require('./traits')
const { Villager } = require('./villager')
const { Turns, until } = require('./waiting')

/** @typedef {import('./types').Triple} Triple */

const EFFECT_MS = 10_000
const PULSE_MS = 2000
const DAY_TICKS = 24_000
const LOOKOUT_Y = 200

class Stage {
  #turns = new Turns()

  /** @param {import('./index').Crew} crew */
  constructor(crew) {
    this.crew = crew
    this.connection = new Connection(crew.charter, crew.charter.operator)
    this.connection.on('bot', (bot) => crew.atlas.follow(bot))
    this.connection.keepUp()
    // A server that hangs keeps its sockets open.
    setInterval(() => {
      const bot = this.connection.bot
      if (bot) roundTrip(bot).catch(() => hangUp(bot))
    }, PULSE_MS)
  }

  /** @param {string} cue @param {any} fields */
  perform(cue, fields) {
    return this.#turns.take(() => /** @type {any} */ (this)[cue](fields))
  }

  /** Say where newcomers appear, and what the numbers of blocks mean. */
  async open() {
    const bot = await this.connection.present()
    if (!(await until(() => bot.isOperator, 1000))) return { isOperator: false }
    if (!bot.isAlive) bot.respawn()
    await this.#command(`gamemode spectator ${this.connection.name}`)
    const blocks = blockNames(bot.registry)
    return { isOperator: true, spawn: bot.spawnPoint.floored().toArray(), blocks }
  }

  /** Have the land around a place loaded. @param {{at: Triple}} fields */
  async survey({ at }) {
    const place = new Vec3(...at)
    if ([-16, 16].every((dx) => [-16, 16].every((dz) => this.crew.atlas.holds(place.offset(dx, 0, dz))))) return
    await this.#teleport(this.connection, [place.x, LOOKOUT_Y, place.z])
  }

  /** @param {{who: string, name: string, at: Triple}} fields */
  async spawn({ who, name, at }) {
    const villager = this.crew.villagers.get(who) ?? new Villager(this.crew, who, name)
    this.crew.villagers.set(who, villager)
    const bot = await villager.connection.present()
    if (!bot.isAlive) {
      bot.respawn()
      await expect(() => bot.isAlive, `${name} could not be brought to life`)
    }
    await this.#teleport(villager.connection, at)
    const restoring = ['instant_health', 'saturation'].map((effect) => `effect give ${name} ${effect} 1 20`)
    await this.#command(`gamemode survival ${name}`, `clear ${name}`, ...restoring)
    const isNew = () =>
      bot.game.gameMode === 'survival' && !bot.inventory.items().length && bot.health + bot.food === 40
    await expect(isNew, `the server would not make ${name} a new player in survival mode`)
    villager.onStage = true
  }

  /** @param {{who: string, at: Triple}} fields */
  async seat({ who, at }) {
    const villager = this.#villager(who)
    await until(() => !villager.errand, EFFECT_MS)
    await this.#teleport(villager.connection, at)
  }

  /** @param {{who: string}} fields */
  async kill({ who }) {
    const villager = this.#villager(who)
    if (villager.dead) return
    villager.doomed = true
    await villager.connection.present()
    await this.#command(`kill ${villager.connection.name}`)
    await expect(() => villager.dead, `the server would not kill ${villager.connection.name}`)
  }

  /** Says what arrived. @param {{who: string, goods: import('./types').Goods, again: boolean}} fields */
  async give({ who, goods, again }) {
    const villager = this.#villager(who)
    const bot = await villager.connection.present()
    const before = again ? villager.booked : carried(bot)
    /** @param {string} item */
    const short = (item) => Math.min(goods[item], (before[item] ?? 0) + goods[item] - (carried(bot)[item] ?? 0))
    const wanted = () => Object.keys(goods).filter((item) => short(item) > 0)
    villager.expecting.add(goods)
    try {
      await this.#command(
        ...wanted().map((item) => `give ${villager.connection.name} ${gameItem(item)} ${short(item)}`),
      )
      await roundTrip(bot)
      await until(() => !wanted().length, 1000)
      const arrived = plus(goods, Object.fromEntries(wanted().map((item) => [item, short(item)])), -1)
      villager.booked = plus(villager.booked, arrived)
      return arrived
    } finally {
      villager.expecting.delete(goods)
    }
  }

  /** Says what was taken. @param {{who: string, goods: import('./types').Goods, again: boolean}} fields */
  async take({ who, goods, again }) {
    const villager = this.#villager(who)
    const bot = await villager.connection.present()
    const before = again ? villager.booked : carried(bot)
    /** @param {string} item */
    const gone = (item) => Math.max(0, Math.min(goods[item], (before[item] ?? 0) - (carried(bot)[item] ?? 0)))
    const left = Object.keys(goods).filter((item) => gone(item) < goods[item])
    villager.expecting.add(goods)
    try {
      for (const item of left) {
        let due = goods[item] - gone(item)
        for (const [type, there] of sortsOf(bot.inventory.items(), item)) {
          if (due > 0) await this.#command(`clear ${villager.connection.name} ${bot.registry.items[type].name} ${due}`)
          due -= there
        }
      }
      await roundTrip(bot)
      const taken = plus({}, Object.fromEntries(Object.keys(goods).map((item) => [item, gone(item)])))
      villager.booked = plus(villager.booked, taken, -1)
      return taken
    } finally {
      villager.expecting.delete(goods)
    }
  }

  /** @param {{who: string, health: number, food: number, exactly: boolean}} fields */
  async setVitals({ who, health, food, exactly }) {
    const { connection } = this.#villager(who)
    const bot = await connection.present()
    const restoring = ['instant_health', 'saturation'].map((effect) => `effect give ${connection.name} ${effect} 1 20`)
    await this.#command(...(exactly ? [`vitals ${connection.name} ${health} ${food}`] : restoring))
    await roundTrip(bot)
    if (!exactly) await expect(() => bot.health + bot.food === 40, `the server would not heal ${connection.name}`)
  }

  /** @param {{at: Triple, state: string, lines: string[]}} fields */
  async setBlock({ at, state, lines }) {
    const place = at.join(' ')
    const { registry } = await this.connection.present()
    const quoted = lines.map((text) => (hasJsonText(registry) ? JSON.stringify(text) : text).replace(/['\\]/g, '\\$&'))
    await this.survey({ at })
    await this.#command(
      `setblock ${place} ${gameBlock(registry, state)}`,
      ...quoted.map((text, i) => `data modify block ${place} front_text.messages[${i}] set value '${text}'`),
    )
    await Promise.all(this.crew.connections().map(({ bot }) => bot && roundTrip(bot)))
  }

  /** @param {{fraction: number}} fields */
  async setTime({ fraction }) {
    await this.#command(`time set ${Math.floor(fraction * DAY_TICKS)}`)
  }

  /** @param {string} who */
  #villager(who) {
    const villager = this.crew.villagers.get(who)
    if (!villager) throw new Error(`${who} is not in the game`)
    return villager
  }

  /** @param {Connection} connection @param {Triple} at */
  async #teleport(connection, [x, y, z]) {
    const bot = await connection.present()
    const middle = new Vec3(x + 0.5, y, z + 0.5)
    await this.#command(`tp ${connection.name} ${middle.x} ${y} ${middle.z}`)
    await roundTrip(bot)
    await expect(
      () => bot.entity.position.xzDistanceTo(middle) < 0.5 && hasLand(bot),
      `the server would not move ${connection.name}`,
    )
  }

  /** @param {string[]} lines */
  async #command(...lines) {
    const bot = await this.connection.present()
    for (const line of lines) bot._client.chat(`/${line}`)
    await roundTrip(bot)
  }
}

/** @param {() => unknown} condition @param {string} otherwise */
async function expect(condition, otherwise) {
  if (!(await until(condition, EFFECT_MS))) throw new Error(otherwise)
}

module.exports = { Stage }
