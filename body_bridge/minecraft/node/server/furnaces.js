// Smelting, whether or not anyone looks on.
const { ourName } = require('../common/names')
const { placeOf } = require('./land')
const { itemOf, stateOf } = require('./registry')
const { storeAt, storeChanged } = require('./stores')

/** @typedef {import('./types').Server} Server */

const [INPUT, FUEL, OUTPUT] = [0, 1, 2]
const STEP_TICKS = 10
const STEP_S = 0.5

/** @param {import('./types').Slots} slots @param {number} slot */
function takeOne(slots, slot) {
  const item = slots[slot]
  if (item && --item.count === 0) slots[slot] = null
}

/** Counted in whole steps, so that the last of the fuel finishes the last item. @param {Server} serv @param {string} key */
function burn(serv, key) {
  const { smeltsInto, fuelItems, smeltSeconds } = serv.rules
  const at = placeOf(key)
  const store = storeAt(serv, at, 3)
  const [input, fuel, output] = store.slots
  let [heat, progress] = serv.journal.table('fires').get(key) ?? [0, 0]
  const product = input && smeltsInto[ourName(input.name)]
  const ready = product && (!output || (output.name === product && output.count < output.stackSize))
  if (ready && !heat && fuel && fuelItems[ourName(fuel.name)]) {
    heat = fuelItems[ourName(fuel.name)] * smeltSeconds
    takeOne(store.slots, FUEL)
  }
  if (!heat && !serv.journal.table('fires').has(key)) return

  const furnace = serv.land.blockAt(at)
  const state = stateOf('furnace', { ...furnace.getProperties(), lit: heat > 0 })
  if (state !== furnace.stateId) serv.land.set(at, state)
  progress = ready && heat ? progress + STEP_S : 0
  if (product && progress >= smeltSeconds) {
    progress = 0
    takeOne(store.slots, INPUT)
    store.slots[OUTPUT] = itemOf(product, (output?.count ?? 0) + 1)
  }
  serv.journal.set('fires', key, heat ? [heat - STEP_S, progress] : null)
  storeChanged(serv, store)
}

/** @param {Server} serv */
function server(serv) {
  serv.on('tick', (_, count) => {
    if (count % STEP_TICKS) return
    for (const key of serv.journal.table('stores').keys()) {
      if (serv.land.blockAt(placeOf(key)).name === 'furnace') burn(serv, key)
    }
  })
}

module.exports = { server }
