// Minecraft's rich text, without the richness.

const nbt = require('prismarine-nbt')
const { hasJsonText } = require('../common/names')

/** @param {any} component @returns {string} */
function flatten(component) {
  if (typeof component !== 'object') return String(component ?? '')
  if (Array.isArray(component)) return component.map(flatten).join('')
  const filled = (component?.with ?? []).map((/** @type {any} */ part) => ` ${flatten(part)}`).join('')
  return (component?.text ?? component?.[''] ?? component?.translate ?? '') + filled + flatten(component?.extra)
}

/** @param {any} text NBT, or JSON, which some servers leave as bare text */
function plainText(text) {
  if (typeof text !== 'string') return flatten(nbt.simplify(text))
  try {
    return flatten(JSON.parse(text))
  } catch {
    return text
  }
}

/** @param {any} registry @param {any} sign its block entity */
const signWords = (registry, sign) =>
  (sign.front_text?.messages ?? []).map(hasJsonText(registry) ? plainText : flatten).join('')

module.exports = { plainText, signWords }
