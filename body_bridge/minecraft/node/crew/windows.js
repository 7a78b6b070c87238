// Crafting, smelting and chests.
const { ourName } = require('../common/names')
const { roundTrip } = require('./connection')
const { closeIn } = require('./fetching')
const { carried, countOf, holds, plus, sortsOf, tally } = require('./pack')
const { Refusal } = require('./task')

/** @typedef {import('./task').Task} Task */
/** @typedef {import('./types').Bot} Bot */
/** @typedef {import('./types').Goods} Goods */
/** @typedef {import('./types').Triple} Triple */
/** @typedef {import('prismarine-windows').Window} Window */

const [INPUT, FUEL, OUTPUT] = [0, 1, 2]
const PLANKS_A_LOG = 4

/** Without this, mineflayer takes up to a second to turn. @param {Bot} bot @param {import('prismarine-block').Block} block */
const face = (bot, block) => bot.lookAt(block.position.offset(0.5, 0.5, 0.5), true)

/** @param {Task} task @param {{item: string, times: number, table: Triple | null}} craft */
async function craft(task, { item, times, table }) {
  const { bot } = task
  const known = task.charter.recipes[item]
  if (!known) throw new Refusal('lacks_items')
  const left = times - (task.again ? Math.max(0, Math.floor(task.gained(item) / known.makes)) : 0)
  if (left <= 0) return
  if (!holds(carried(bot), plus({}, known.needs, left))) throw new Refusal('lacks_items')
  if (known.table && !table) throw new Refusal('gone')
  const bench = known.table && table ? task.reach(table, 'crafting_table') : undefined
  // The game knows many ways to make a stick. This is the one that the planner reckoned with.
  const recipe = bot.recipesAll(bot.registry.itemsByName[item].id, null, true).find(({ delta }) => {
    const used = delta.filter(({ count }) => count < 0)
    return used.every(({ id, count }) => known.needs[ourName(bot.registry.items[id].name)] === -count)
  })
  if (!recipe) throw new Refusal('lacks_items')
  // What does not fit would be thrown on the ground.
  const stacks = Math.ceil((left * known.makes) / bot.registry.itemsByName[item].stackSize)
  if (bot.inventory.emptySlotCount() < stacks) throw new Refusal('obstructed')
  task.check()
  if (item.startsWith('oak_') && known.needs.oak_planks) await matchPlanks(bot, left * known.needs.oak_planks)
  if (bench) await closeIn(task, bench.position)
  if (bench) await face(bot, bench)
  for (let made = 0; made < left; made++) await bot.craft(fromWhatIsCarried(bot, recipe), 1, bench)
  await roundTrip(bot)
}

/** A door, sign or boat is of one wood. If the planks are too mixed, saw more of the wood that will do. @param {Bot} bot @param {number} wanted */
async function matchPlanks(bot, wanted) {
  const { items, itemsByName } = bot.registry
  const planks = new Map(sortsOf(bot.inventory.items(), 'oak_planks'))
  if ([...planks.values()].some((count) => count >= wanted)) return
  for (const [log, logs] of sortsOf(bot.inventory.items(), 'oak_log')) {
    const sawn = itemsByName[items[log].name.replace(/log$/, 'planks')].id
    const times = Math.ceil((wanted - (planks.get(sawn) ?? 0)) / PLANKS_A_LOG)
    const recipe = bot.recipesAll(sawn, null, false).find(({ delta }) => delta.some(({ id }) => id === log))
    if (recipe && times <= logs) return bot.craft(recipe, times)
  }
}

/** A recipe for oak, with the woods that are carried. What is itself of one wood takes only the most plentiful. @param {Bot} bot @param {any} recipe */
function fromWhatIsCarried(bot, recipe) {
  const { items, itemsByName } = bot.registry
  const product = items[recipe.result.id].name
  /** @type {Record<string, [number, number][]>} */
  const stocks = {}
  let wood = 'oak'
  /** @param {{id: number}} cell */
  function filled(cell) {
    const name = ourName(items[cell.id]?.name ?? '')
    if (!name.startsWith('oak_')) return cell
    const sorts = sortsOf(bot.inventory.items(), name)
    stocks[name] ??= product.startsWith('oak_') ? sorts.slice(0, 1) : sorts.reverse()
    const sort = stocks[name].find(([, count]) => count > 0)
    if (!sort) throw new Refusal('lacks_items')
    sort[1]--
    wood = items[sort[0]].name.replace(/_[a-z]+$/, '')
    return { ...cell, id: sort[0] }
  }
  const inShape = recipe.inShape?.map((/** @type {any[]} */ row) => row.map(filled))
  const ingredients = recipe.ingredients?.map(filled)
  return {
    ...recipe,
    inShape,
    ingredients,
    result: { ...recipe.result, id: itemsByName[product.replace(/^oak/, wood)].id },
  }
}

/** Do something with a block's window open. @template T @param {Task} task @param {import('prismarine-block').Block} block @param {(window: Window) => Promise<T>} work */
async function atWindow(task, block, work) {
  const { bot } = task
  await closeIn(task, block.position)
  await face(bot, block)
  const window = await bot.openBlock(block)
  const result = await work(window)
  await bot.closeWindow(window)
  await roundTrip(bot)
  return result
}

/** Move as many as there are and as fit, between two ranges of slots. @param {Bot} bot @param {Window} window @param {string} item @param {number} most @param {number[]} from @param {number[]} to */
async function move(bot, window, item, most, [sourceStart, sourceEnd], [destStart, destEnd]) {
  let left = most
  for (const [itemType, there] of sortsOf(window.slots.slice(sourceStart, sourceEnd), item)) {
    const gaps = window.slots
      .slice(destStart, destEnd)
      .map((stack) =>
        stack && stack.type !== itemType ? 0 : bot.registry.items[itemType].stackSize - (stack?.count ?? 0),
      )
    const count = Math.min(
      left,
      there,
      gaps.reduce((sum, gap) => sum + gap),
    )
    if (count <= 0) continue
    await bot.transfer({ window, itemType, metadata: null, count, sourceStart, sourceEnd, destStart, destEnd })
    left -= count
  }
}

/** @param {Window} window */
const packOf = (window) => [window.inventoryStart, window.inventoryEnd]

/** @param {Task} task @param {{at: Triple, put: Goods, take: Goods}} open */
async function open(task, { at, put, take }) {
  const { bot } = task
  const chest = task.reach(at, 'chest')
  const contents = await atWindow(task, chest, async (window) => {
    const inside = [0, window.inventoryStart]
    for (const [item, count] of Object.entries(put)) {
      await move(bot, window, item, count + (task.again ? Math.min(0, task.gained(item)) : 0), packOf(window), inside)
    }
    for (const [item, count] of Object.entries(take)) {
      await move(bot, window, item, count - (task.again ? Math.max(0, task.gained(item)) : 0), inside, packOf(window))
    }
    return tally(bot, window.slots.slice(...inside))
  })
  return { contents }
}

/** @param {Task} task @param {{furnace: Triple, item: string, count: number, fuel: string}} smelt */
async function smelt(task, { furnace, item, count, fuel }) {
  const { bot, charter, me } = task
  const block = task.reach(furnace, 'furnace')
  if (!charter.smeltsInto[item] || !charter.fuelItems[fuel]) throw new Refusal('lacks_items')
  const pieces = Math.ceil(count / charter.fuelItems[fuel])
  if (!holds(task.errand.before, plus({ [item]: count }, { [fuel]: pieces }))) throw new Refusal('lacks_items')
  if (task.crew.living().some((other) => other !== me && other.stoking?.equals(block.position)))
    throw new Refusal('obstructed')

  /** @param {Window} window */
  async function empty(window) {
    for (const slot of [INPUT, FUEL, OUTPUT]) {
      const stack = window.slots[slot]
      if (stack) await move(bot, window, ourName(stack.name), stack.count, [slot, slot + 1], packOf(window))
    }
  }

  me.stoking = block.position
  const done = await atWindow(task, block, async (window) => {
    if (!task.again) await empty(window)
    const loaded = (/** @type {string} */ name) => (task.again ? Math.max(0, -task.gained(name)) : 0)
    const owed = [count - loaded(item), pieces - loaded(fuel)]
    await move(bot, window, item, Math.min(owed[0], countOf(bot, item)), packOf(window), [INPUT, INPUT + 1])
    if (window.slots[INPUT]) await move(bot, window, fuel, owed[1], packOf(window), [FUEL, FUEL + 1])
    const finished = await task.until(() => !window.slots[INPUT], Number.POSITIVE_INFINITY).catch(() => false)
    await roundTrip(bot)
    await empty(window)
    return finished
  }).finally(() => {
    me.stoking = null
  })
  if (!done) task.check()
}

module.exports = { craft, open, smelt }
