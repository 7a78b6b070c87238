// One villager's client: its primitives, its speech, and what befalls it.
const { Vec3 } = require('vec3')
const { Connection, hangUp } = require('./connection')
const { carried, plus, tidy } = require('./pack')
const { RULES, allowedMs } = require('./primitives')
const { Refusal, Task } = require('./task')
const { Turns, pause, until } = require('./waiting')

/** @typedef {import('./types').Bot} Bot */
/** @typedef {import('./types').Goods} Goods */
/** @typedef {{primitive: import('./types').Primitive, began: number, before: Goods, again: boolean, halt: string | null, isForAGift?: boolean}} Errand */

const TRIES = 3
const GRACE_MS = 15_000
const LIES_DEAD_MS = 1500
/** A vanilla server kicks whoever chats faster. */
const CHAT_GAP_MS = 1100
const LONGEST_CHAT_QUEUE = 8

class Villager {
  /** What Python has been told that it carries. @type {Goods} */
  booked = {}
  /** @type {Errand | null} */
  errand = null
  /** The blow that is on its way to it. @type {{by: string, damage: number} | null} */
  blow = null
  blows = new Turns()
  lastHurt = { by: '', at: 0 }
  /** Gifts on their way to it. Its own outcome waits for them, so that each is booked once, as a gift. */
  expecting = new Set()
  walking = false
  /** The furnace that it is using. @type {Vec3 | null} */
  stoking = null
  dead = false
  doomed = false
  /** Until it is on stage, it is whatever an earlier run left under its name. */
  onStage = false
  health = 20
  food = 20
  #feet = new Vec3(0, 0, 0)
  /** @type {string[]} */
  #unsaid = []

  /** @param {import('./index').Crew} crew @param {string} who @param {string} name */
  constructor(crew, who, name) {
    this.crew = crew
    this.who = who
    this.connection = new Connection(crew.charter, name)
    this.connection.on('bot', (/** @type {Bot} */ bot) => {
      crew.atlas.follow(bot)
      crew.herds.follow(bot)
      bot.on('health', () => this.#feel(bot))
      this.#restWhenStill(bot)
    })
    this.connection.keepUp()
  }

  /** The block that its feet are in. A jump does not count, and farmland is a little lower than a whole block. */
  get feet() {
    const entity = this.connection.bot?.entity
    if (!entity) return this.#feet
    const { x, y, z } = entity.position
    const jumping = !entity.onGround && Math.abs(y - this.#feet.y - 0.6) < 0.7 && this.walking
    this.#feet = new Vec3(Math.floor(x), jumping ? this.#feet.y : Math.round(y), Math.floor(z))
    return this.#feet
  }

  /** The change in what it carries since Python was last told. */
  #book() {
    const now = this.connection.bot ? carried(this.connection.bot) : this.booked
    const change = plus(now, this.booked, -1)
    this.booked = now
    return change
  }

  /** Both sides of a gift go in one report. @param {Villager} receiver @param {Goods} goods */
  #bookGift(receiver, goods) {
    this.booked = plus(this.booked, goods, -1)
    receiver.booked = plus(receiver.booked, goods)
    return { [this.who]: plus({}, goods, -1), [receiver.who]: goods }
  }

  /** @param {import('./types').Primitive} primitive @param {boolean} again */
  async begin(primitive, again = false) {
    const bot = this.connection.bot
    const errand = {
      primitive,
      began: performance.now(),
      before: again || !bot ? this.booked : carried(bot),
      again,
      halt: null,
    }
    this.errand = errand
    const [name, { to, goods }] = primitive
    const receiver = name === 'Toss' ? this.crew.villagers.get(to) : undefined
    receiver?.expecting.add(errand)
    const outcome = await this.#carryOut(errand)
    receiver?.expecting.delete(errand)
    const isGift = receiver && !outcome.failure && !this.dead
    if (!isGift) await until(() => !this.expecting.size, GRACE_MS)
    this.errand = null
    const changes = isGift ? this.#bookGift(receiver, goods) : { [this.who]: this.dead ? {} : this.#book() }
    this.crew.report({ kind: 'outcome', who: this.who, ...outcome, changes })
  }

  /** @param {string} reason */
  halt(reason) {
    if (this.errand) this.errand.halt ??= reason
  }

  /** @param {string} line */
  async say(line) {
    if (line.trimStart().startsWith('/') || this.#unsaid.length >= LONGEST_CHAT_QUEUE) return
    if (this.#unsaid.push(line) > 1) return
    while (this.#unsaid.length) {
      this.connection.bot?._client.chat(this.#unsaid[0])
      await pause(CHAT_GAP_MS)
      this.#unsaid.shift()
    }
  }

  /** Report the blow that was on its way. @param {number} [damage] what it really cost */
  takeBlow(damage) {
    if (!this.blow) return
    this.crew.report({ kind: 'hurt', who: this.who, by: this.blow.by, damage: damage ?? this.blow.damage })
    this.lastHurt = { by: this.blow.by, at: performance.now() }
    this.blow = null
  }

  /** @param {Errand} errand @returns {Promise<Record<string, any>>} */
  async #carryOut(errand) {
    const [name, fields] = errand.primitive
    for (let failures = 0; failures < TRIES; errand.again = true) {
      // After a restart the others may matter too: the one that it was handing something to, say.
      const isReady = () => (errand.again ? this.crew.living() : [this]).every(({ connection }) => connection.bot)
      await until(() => isReady() || this.dead, Number.POSITIVE_INFINITY)
      const bot = this.connection.bot
      if (!bot || this.dead) return { failure: 'stopped' }
      const ms = allowedMs(this, errand.primitive)
      const timers = [setTimeout(() => this.halt('stuck'), ms), setTimeout(() => hangUp(bot), ms + GRACE_MS)]
      let lost = () => {}
      const loss = new Promise((_, reject) => {
        lost = () => reject(new Error('the connection was lost'))
        bot.once('end', lost)
      })
      try {
        return (await Promise.race([RULES[name](new Task(this, bot, errand), fields), loss])) ?? {}
      } catch (error) {
        if (this.dead) return { failure: 'stopped' }
        if (error instanceof Refusal) return { failure: error.message }
        failures++
        console.log(`${this.connection.name}, ${name}:`, bot.isGone ? 'the connection was lost' : error)
        await tidy(bot).catch(() => hangUp(bot))
        await until(() => !bot.isGone || this.connection.bot !== bot, 1000)
      } finally {
        timers.forEach(clearTimeout)
        bot.off('end', lost)
      }
    }
    return { failure: 'stuck' }
  }

  /** @param {Bot} bot */
  #feel(bot) {
    const [lost, wasStarving] = [this.health - bot.health, this.food === 0]
    Object.assign(this, { health: bot.health, food: bot.food })
    if (!this.onStage || this.dead) return
    const by = this.blow?.by ?? null
    if (lost > 0) this.takeBlow(bot.health > 1 ? lost : undefined)
    if (bot.health > 0) return
    this.dead = true
    const how = this.doomed ? 'staged' : by ? 'killed' : wasStarving ? 'starved' : 'accident'
    this.crew.report({ kind: 'died', who: this.who, by: how === 'killed' ? by : null, how })
    this.halt('stopped')
    setTimeout(() => this.connection.close(), LIES_DEAD_MS)
  }

  /** Physics is most of an idle client's work, so it runs only while something can move the body. @param {Bot} bot */
  #restWhenStill(bot) {
    const rouse = () => {
      bot.physicsEnabled = true
    }
    bot.on('forcedMove', rouse)
    bot.on('blockUpdate', (_, block) => {
      if (block && block.position.distanceTo(bot.entity.position) < 3) rouse()
    })
    bot._client.on('entity_velocity', ({ entityId }) => {
      if (entityId === bot.entity.id) rouse()
    })
    bot.on('physicsTick', () => {
      const { onGround, velocity, isInWater } = /** @type {any} */ (bot.entity)
      if (this.walking) return
      bot.setControlState('jump', Boolean(isInWater))
      if (onGround && !isInWater && !velocity.x && !velocity.z) bot.physicsEnabled = false
    })
  }
}

module.exports = { Villager }
