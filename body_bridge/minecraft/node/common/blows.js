// How long a weapon takes to regain its full force.

/** Blows a second. @type {Record<string, number>} */
const SPEEDS = { sword: 1.6, pickaxe: 1.2, axe: 0.8, iron_axe: 0.9, hoe: 1 }
const FIST_SPEED = 4

/** @param {string} item what is in the hand */
const recoveryMs = (item) => 1000 / (SPEEDS[item] ?? SPEEDS[item.replace(/.*_/, '')] ?? FIST_SPEED)

module.exports = { recoveryMs }
