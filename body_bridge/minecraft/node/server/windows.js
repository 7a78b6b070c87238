// The inventory, crafting tables, chests and furnaces. Only plain and shifted clicks are accepted.
const nbt = require('prismarine-nbt')
const { tellOnlookers } = require('./crowd')
const { throwItem } = require('./drops')
const { held, looseItems, stow } = require('./pack')
const { crafted } = require('./recipes')
const { Item, isActive, registry, wired } = require('./registry')
const { storeChanged } = require('./stores')

/** @typedef {import('./types').Player} Player */
/** @typedef {import('./types').Server} Server */
/** @typedef {import('./types').Store} Store */
/** @typedef {import('prismarine-item').Item | null} Slot */
/** @typedef {{windowId: number, slot: number, mouseButton: number, mode: number, stateId: number}} Click */

const windows = /** @type {any} */ (require('prismarine-windows'))(registry)
const OUTSIDE = -999
let lastWindowId = 0

/** @param {Slot} item */
const summary = (item) => (item ? `${item.type}x${item.count}/${item.durabilityUsed}` : '')
/** @param {Player} player */
const slotsOf = (player) => [...player.view.store.slots, ...player.pack]

/** @param {Player} player */
function sendAll(player) {
  const slots = slotsOf(player)
  player.view.known = slots.map(summary)
  player._client.write('window_items', {
    windowId: player.view.id,
    stateId: 0,
    items: slots.map(wired),
    carriedItem: wired(player.cursor),
  })
}

/** A grid's result goes last, since a client waits for it. @param {Player} player */
function sendChanges(player) {
  const { id: windowId, known } = player.view
  for (const [slot, item] of [...slotsOf(player).entries()].reverse()) {
    if (known[slot] === summary(item)) continue
    known[slot] = summary(item)
    player._client.write('set_slot', { windowId, stateId: 0, slot, item: wired(item) })
  }
}

/** @param {Player} player @param {string} kind @param {string} title @param {Store} store */
function openWindow(player, kind, title, store) {
  const type = `minecraft:${kind}`
  const id = (lastWindowId++ % 100) + 1
  player.view = { id, type, store, known: [] }
  const windowTitle = nbt.comp({ translate: nbt.string(`container.${title}`) })
  player._client.write('open_window', { windowId: id, inventoryType: windows.windows[type].type, windowTitle })
  sendAll(player)
}

/** What is on the cursor or in a crafting grid goes back to the pack. @param {Player} player @param {Server} serv */
function closeWindow(player, serv) {
  const { slots, grid } = player.view.store
  const loose = looseItems(player)
  if (grid) slots.fill(null)
  player.cursor = null
  player.view = player.ownView
  sendAll(player)
  for (const item of loose) {
    stow(player, item)
    if (item.count) throwItem(serv, player, item)
  }
}

/** @param {Player} player @param {Click} click @param {number} resultSlot */
function isAllowed(player, { windowId, slot, mouseButton, mode }, resultSlot) {
  if (!isActive(player) || windowId !== player.view.id || mode > 1 || ![0, 1].includes(mouseButton)) return false
  if (slot === OUTSIDE) return true
  return slotsOf(player)[slot] !== undefined && !(slot === resultSlot && (player.cursor || mouseButton || mode))
}

/** Play a click the way the client itself does, so that the two agree. @param {Player} player @param {Server} serv @param {Click} click */
function play(player, serv, click) {
  const { id, type, store, known } = player.view
  const window = windows.createWindow(id, type, '')
  if (!isAllowed(player, click, window.craftingResultSlot)) return false
  if (click.slot === OUTSIDE && player.cursor) {
    const { type, count, metadata, nbt } = player.cursor
    throwItem(serv, player, new Item(type, click.mouseButton ? 1 : count, metadata, nbt ?? undefined))
  }
  for (const [slot, item] of slotsOf(player).entries()) window.updateSlot(slot, item)
  const item = window.slots[click.slot] ?? null
  window.selectedItem = player.cursor
  const changed = window.acceptClick({ ...click, item }) ?? []

  player.cursor = window.selectedItem
  store.slots = window.slots.slice(0, store.slots.length)
  player.pack = window.slots.slice(window.inventoryStart, window.inventoryEnd)
  for (const slot of changed) known[slot] = summary(window.slots[slot])
  if (!store.grid || click.slot === OUTSIDE || click.slot > store.grid ** 2) return true
  updateGrid(store.slots, store.grid, click.slot === 0 && item !== null)
  // The game sends the result after every click in a grid, changed or not.
  known[0] = 'unsent'
  return true
}

/** @param {Slot[]} slots the result, then the grid @param {number} side @param {boolean} resultTaken */
function updateGrid(slots, side, resultTaken) {
  for (let cell = 1; resultTaken && cell <= side * side; cell++) {
    const item = slots[cell]
    if (item && --item.count === 0) slots[cell] = null
  }
  slots[0] = crafted(slots.slice(1, 1 + side * side), side)
}

/** @param {Player} player @param {Server} serv */
function player(player, serv) {
  player.ownView = { id: 0, type: 'minecraft:inventory', store: { slots: Array(9).fill(null), grid: 2 }, known: [] }
  Object.assign(player, { view: player.ownView, cursor: null, clickedAt: 0 })

  player.on('connected', () => sendAll(player))
  player.on('packChanged', () => {
    player.emit('remember')
    sendChanges(player)
  })
  player.on('disconnected', () => closeWindow(player, serv))
  player._client.on('close_window', () => closeWindow(player, serv))
  player._client.on('held_item_slot', ({ slotId }) => {
    if (slotId < 0 || slotId > 8) return
    const before = held(player)?.name
    player.heldItemSlot = slotId
    if (held(player)?.name !== before) player.swungAt = Date.now()
    const equipments = [{ slot: 0, item: wired(held(player)) }]
    tellOnlookers(serv, player, 'entity_equipment', { entityId: player.id, equipments })
  })
  player._client.on('window_click', (/** @type {Click} */ click) => {
    player.clickedAt = Date.now()
    if (play(player, serv, click)) storeChanged(serv, player.view.store)
    else sendAll(player)
  })
}

module.exports = { player, openWindow }
