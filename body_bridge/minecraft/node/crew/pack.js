// What a villager carries, and what it holds.
const { ourName } = require('../common/names')
const { roundTrip } = require('./connection')

/** @typedef {import('./types').Bot} Bot */
/** @typedef {import('./types').Goods} Goods */
/** @typedef {import('prismarine-item').Item} Stack */

/** Flowers, saplings and the like get picked up on the way, and are not counted. @param {Bot} bot @param {(Stack | null)[]} stacks */
function tally(bot, stacks) {
  /** @type {Goods} */
  const goods = {}
  for (const stack of stacks) {
    const name = ourName(stack?.name ?? '')
    if (stack && bot.goods.has(name)) goods[name] = (goods[name] ?? 0) + stack.count
  }
  return goods
}

/** The game's items that make up one of our goods, by their numbers, the most plentiful first. @param {(Stack | null)[]} stacks @param {string} item */
function sortsOf(stacks, item) {
  /** @type {Map<number, number>} */
  const counts = new Map()
  for (const stack of stacks) {
    if (stack && ourName(stack.name) === item) counts.set(stack.type, (counts.get(stack.type) ?? 0) + stack.count)
  }
  return [...counts].sort((a, b) => b[1] - a[1])
}

/** While a window is open, only it is kept up to date. @param {Bot} bot */
const carried = (bot) => tally(bot, (bot.currentWindow ?? bot.inventory).items())

/** @param {Bot} bot @param {string} item */
const countOf = (bot, item) => carried(bot)[item] ?? 0

/** @param {Goods} goods @param {Goods} change @param {number} times */
function plus(goods, change, times = 1) {
  const names = Object.keys({ ...goods, ...change })
  const sums = names.map((name) => [name, (goods[name] ?? 0) + times * (change[name] ?? 0)])
  return /** @type {Goods} */ (Object.fromEntries(sums.filter(([, count]) => count)))
}

/** @param {Goods} goods @param {Goods} wanted */
const holds = (goods, wanted) => Object.entries(wanted).every(([name, count]) => (goods[name] ?? 0) >= count)

/** Take an item in hand, or with none put any tool away. @param {Bot} bot @param {string | null | undefined} item */
async function wield(bot, item) {
  const before = bot.heldItem?.name
  if (!item) {
    if (bot.heldItem?.maxDurability && bot.inventory.emptySlotCount()) await bot.unequip('hand')
  } else if (ourName(bot.heldItem?.name ?? '') !== item) {
    // The odd wood is used up first, since a door takes six planks of one.
    const sorts = sortsOf(bot.inventory.items(), item)
    await bot.equip(sorts[sorts.length - 1][0], 'hand')
  }
  if (bot.heldItem?.name !== before) bot.swungAt = performance.now()
}

/** Get back what a failed run of clicks left on the cursor or in a grid. @param {Bot} bot */
async function tidy(bot) {
  const window = bot.currentWindow ?? bot.inventory
  await roundTrip(bot)
  const empty = window.firstEmptySlotRange(window.inventoryStart, window.inventoryEnd)
  if (window.selectedItem && empty !== null) await bot.clickWindow(empty, 0, 0).catch(() => {})
  window.selectedItem = null
  await bot.closeWindow(window)
  await roundTrip(bot)
}

module.exports = { tally, sortsOf, carried, countOf, plus, holds, wield, tidy }
