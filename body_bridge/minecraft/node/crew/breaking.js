// Breaking one block that is in reach.

const { ourName } = require('../common/names')
const { roundTrip } = require('./connection')
const { carried, wield } = require('./pack')
const { Refusal } = require('./task')
const { traitsOf } = require('./traits')

/** @typedef {import('./task').Task} Task */

/** The best that it carries of a kind. @param {Task} task @param {string | null | undefined} kind */
function bestTool({ bot, charter: { tools } }, kind) {
  const fitting = Object.keys(carried(bot)).filter((item) => kind && tools[item]?.kind === kind)
  return fitting.sort((a, b) => tools[b].tier - tools[a].tier)[0]
}

/** Its drop is left where it falls. @param {Task} task @param {import('vec3').Vec3} at */
async function crack(task, at) {
  const { bot } = task
  const block = bot.blockAt(at)
  if (!block?.type) return
  const isRock = block.harvestTools && traitsOf(block).cutCost
  await wield(bot, bestTool(task, isRock ? 'pickaxe' : task.charter.diggable[ourName(block.name)]?.tool))
  // Digging in mid-air takes five times as long.
  await task.until(() => bot.entity.onGround, 1000)
  task.check()
  if (bot.blockAt(at)?.type !== block.type) return
  let ended = false
  const digging = bot
    .dig(block, true)
    .catch(() => {})
    .finally(() => {
      ended = true
    })
  try {
    await task.until(() => ended, Number.POSITIVE_INFINITY)
  } finally {
    if (!ended) bot.stopDigging()
  }
  await digging
  await roundTrip(bot)
  bot.swungAt = performance.now()
  if (bot.blockAt(at)?.type === block.type) throw new Refusal('obstructed')
}

module.exports = { bestTool, crack }
