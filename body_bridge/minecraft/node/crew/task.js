// One primitive on its way to its one outcome.
const { Vec3 } = require('vec3')
const { ourName } = require('../common/names')
const { carried } = require('./pack')
const { until } = require('./waiting')

/** @typedef {import('./types').Bot} Bot */
/** @typedef {import('./types').Triple} Triple */

/** Ends a primitive. Its message is a `Reason` of `body.py`. */
class Refusal extends Error {}

/** One try at a primitive, on one connection. */
class Task {
  /** @param {import('./villager').Villager} me @param {Bot} bot @param {import('./villager').Errand} errand */
  constructor(me, bot, errand) {
    this.me = me
    this.bot = bot
    this.errand = errand
    this.crew = me.crew
    this.charter = me.crew.charter
  }

  /** Whether an earlier try may have done part of the work. */
  get again() {
    return this.errand.again
  }

  /** Whether it must stop walking, so that a gift can reach it. */
  get mustStand() {
    return !this.errand.isForAGift && this.me.expecting.size > 0
  }

  /** The same, for work that must not be left half done. */
  unstoppable() {
    return new Task(this.me, this.bot, { ...this.errand, halt: null })
  }

  /** Call it wherever the work can safely be left off. */
  check() {
    if (this.bot.isGone) throw new Error('the connection was lost')
    if (this.errand.halt) throw new Refusal(this.errand.halt)
  }

  /** Like `until`, but it can be stopped. @param {() => unknown} condition @param {number} ms */
  async until(condition, ms) {
    await until(() => condition() || this.errand.halt || this.bot.isGone, ms)
    if (condition()) return true
    this.check()
    return false
  }

  /** How many more of an item are carried than when the primitive began. @param {string} item */
  gained(item) {
    return (carried(this.bot)[item] ?? 0) - (this.errand.before[item] ?? 0)
  }

  hasGained() {
    return Object.keys(carried(this.bot)).some((item) => this.gained(item) > 0)
  }

  /** @param {string} item */
  need(item) {
    if (!carried(this.bot)[item]) throw new Refusal('lacks_items')
  }

  /** The client of another villager who is this near. @param {import('./villager').Villager | undefined} other @param {number} metres */
  beside(other, metres) {
    if (!other?.connection.bot || other.dead || other === this.me) throw new Refusal('gone')
    if (this.me.feet.xzDistanceTo(other.feet) > metres) throw new Refusal('too_far')
    return other.connection.bot
  }

  /** The block at a place within reach. @param {Triple} place @param {string} [name] what it must be */
  reach(place, name) {
    const at = new Vec3(...place)
    if (this.me.feet.xzDistanceTo(at) > this.charter.reach) throw new Refusal('too_far')
    const block = this.bot.blockAt(at)
    if (!block || (name && ourName(block.name) !== name)) throw new Refusal('gone')
    return block
  }
}

module.exports = { Refusal, Task }
