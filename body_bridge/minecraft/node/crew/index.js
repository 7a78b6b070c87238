// All of a run's clients, and the one function through which Python reaches them. It returns at once.
require('../common/heap')
const { Atlas } = require('./atlas')
const { Herds } = require('./herds')
const { Stage } = require('./stage')
const { Villager } = require('./villager')

/** @typedef {import('./types').Recollection} Recollection */

class Crew {
  /** @type {Map<string, Villager>} */
  villagers = new Map()
  atlas = new Atlas()
  herds = new Herds(this)
  /** @type {object[]} */
  #reports = []

  /** @param {import('./types').Charter} charter @param {Recollection[]} living */
  constructor(charter, living) {
    this.charter = charter
    this.stage = new Stage(this)
    this.#recall(living)
  }

  living() {
    return [...this.villagers.values()].filter((villager) => !villager.dead)
  }

  connections() {
    return [this.stage, ...this.living()].map(({ connection }) => connection)
  }

  /** @param {object} report */
  report(report) {
    this.#reports.push(report)
  }

  /** @param {any} order */
  obey({ kind, who, ...fields }) {
    const villager = this.villagers.get(who)
    if (kind === 'begin') villager?.begin(fields.primitive)
    if (kind === 'stop') villager?.halt('stopped')
    if (kind === 'say') villager?.say(fields.line)
    if (kind !== 'cue') return
    this.stage.perform(fields.cue, { who, ...fields }).then(
      (result) => this.report({ kind: 'done', ticket: fields.ticket, result }),
      (error) => this.report({ kind: 'done', ticket: fields.ticket, error: error.message }),
    )
  }

  takeNews() {
    const present = [...this.villagers.values()].filter((villager) => villager.onStage && villager.connection.bot)
    const bodies = present.map(({ who, feet, health, food }) => [who, [feet.toArray(), Math.ceil(health), food]])
    const away = this.connections()
      .filter(({ bot }) => !bot)
      .map(({ name, trouble }) => [name, trouble])
    return {
      reports: this.#reports.splice(0),
      land: this.atlas.takeChanges(),
      bodies: Object.fromEntries(bodies),
      animals: this.herds.takeCount(),
      away: Object.fromEntries(away),
      timeOfDay: this.stage.connection.bot?.time.timeOfDay,
    }
  }

  /** Bring villagers back after a restart, and take up what each was doing. @param {Recollection[]} living */
  #recall(living) {
    const recalled = living.map(({ who, name, inventory, health, food }) => {
      const villager = Object.assign(new Villager(this, who, name), { booked: inventory, health, food, onStage: true })
      this.villagers.set(who, villager)
      return villager
    })
    for (const [i, { who, primitive, stopping }] of living.entries()) {
      if (!primitive) continue
      // A blow may have landed unreported. Its victim's health will tell.
      const victim = primitive[0] === 'Hit' && this.villagers.get(primitive[1].target)
      if (victim) victim.blow = { by: who, damage: this.charter.tools[primitive[1].weapon]?.damage ?? 1 }
      recalled[i].begin(primitive, true)
      if (stopping) recalled[i].halt('stopped')
    }
    for (const villager of recalled) {
      villager.connection.once('joined', () => {
        villager.blow = null
      })
    }
  }
}

/** @type {Crew | undefined} */
let crew

/** Take orders and give news, both as JSON. The first order opens the crew. @param {string} json */
function exchange(json) {
  for (const order of JSON.parse(json)) {
    if (order.kind === 'open') crew = new Crew(order.charter, order.living)
    else crew?.obey(order)
  }
  return JSON.stringify(crew?.takeNews())
}

// A fault in one client must not end the others. Its primitive runs out of time, and says so.
process.on('uncaughtException', (error) => console.log(error))
// Ctrl-C reaches the whole process group, and Python must be the one to end things in order.
process.on('SIGINT', () => {})
process.stdin.on('close', () => process.exit(0))

module.exports = { Crew, exchange }
