// The primitives of `body.py`, by name. Each uses only what any player's client can do.
// A lost connection means another try with `task.again` set, so each first looks at what is already done.
const { dig, place, use, write } = require('./blocks')
const { hit } = require('./blows')
const { toss } = require('./gifts')
const { eat, sleep } = require('./needs')
const { row } = require('./rowing')
const { walk } = require('./walking')
const { craft, open, smelt } = require('./windows')

const USUAL_S = 45
const SLOWEST_M_S = 1

/** @type {Record<string, (task: import('./task').Task, fields: any) => Promise<Record<string, any> | void>>} */
const RULES = {
  Walk: (task, fields) => (fields.boat ? row : walk)(task, fields),
  Dig: dig,
  Place: place,
  Craft: craft,
  Smelt: smelt,
  Eat: eat,
  Use: use,
  Toss: toss,
  Hit: hit,
  Open: open,
  Write: write,
  Sleep: sleep,
}

/** After this long a primitive is stuck. @param {import('./villager').Villager} me @param {import('./types').Primitive} primitive */
function allowedMs(me, [name, { to, seconds, count, times }]) {
  const walking = name === 'Walk' ? Math.min(2048, Math.hypot(to[0] - me.feet.x, to[2] - me.feet.z)) / SLOWEST_M_S : 0
  const smelting = (count ?? 0) * me.crew.charter.smeltSeconds * 1.5
  return 1000 * (USUAL_S + walking + smelting + (seconds ?? 0) + (times ?? 0))
}

module.exports = { RULES, allowedMs }
