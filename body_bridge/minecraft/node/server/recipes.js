// What a crafting grid makes, by the game's own recipes.
const { ourName } = require('../common/names')
const { Item, registry } = require('./registry')

/** @typedef {(number | null)[][]} Shape */

/** The same for every grid that holds this shape, wherever in it. @param {Shape} rows */
function shapeKey(rows) {
  const cells = rows.flatMap((row, y) => row.flatMap((id, x) => (id === null ? [] : [{ id, x, y }])))
  const [left, top] = [Math.min(...cells.map(({ x }) => x)), Math.min(...cells.map(({ y }) => y))]
  return cells.map(({ id, x, y }) => `${id}@${x - left},${y - top}`).join(' ')
}

/** @param {(number | null)[]} ids */
const heapKey = (ids) =>
  ids
    .filter((id) => id !== null)
    .sort()
    .join('+')

/** @type {Map<string, {id: number, count: number}>} */
const RESULTS = new Map()
for (const { inShape, ingredients, result } of Object.values(registry.recipes).flat()) {
  if (ingredients) RESULTS.set(heapKey(ingredients), result)
  if (!inShape) continue
  RESULTS.set(shapeKey(inShape), result)
  RESULTS.set(shapeKey(inShape.map((/** @type {Shape[0]} */ row) => row.toReversed())), result)
}

/** @param {(number | null)[]} ids @param {number} side */
function resultOf(ids, side) {
  const rows = Array.from({ length: side }, (_, y) => ids.slice(y * side, (y + 1) * side))
  return RESULTS.get(shapeKey(rows)) ?? RESULTS.get(heapKey(ids))
}

/** Planks of different woods can be mixed, except in what is itself of one wood. @param {import('./types').Slots} cells row by row @param {number} side */
function crafted(cells, side) {
  /** @param {(name: string) => string} renamed */
  const made = (renamed) =>
    resultOf(
      cells.map((item) => item && registry.itemsByName[renamed(item.name)].id),
      side,
    )
  const asOak = made((name) => (ourName(name) === 'oak_planks' ? 'oak_planks' : name))
  const result = made((name) => name) ?? (asOak && !registry.items[asOak.id].name.startsWith('oak_') ? asOak : null)
  return result ? new Item(result.id, result.count) : null
}

module.exports = { crafted }
