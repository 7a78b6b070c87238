// What is being looked at. It lives in the address, so every moment has its own link.

/** @type {Omit<View, 'veiled'>} */
const BLANK = {
  t: 0,
  tab: 'feed',
  who: '',
  follow: false,
  why: 0,
  call: '',
  spread: '',
  search: '',
  topics: 'deeds,speech',
  page: 0,
}

/**
 * Whether roles are hidden is no part of a link, so that neither a link nor Back can give them away.
 * @type {View}
 */
export const view = { ...BLANK, veiled: true }

/** @param {URLSearchParams} given the part of a link after its `#` @returns {typeof BLANK} */
export function viewInLink(given) {
  const entries = Object.entries(BLANK).map(([name, blank]) => {
    const text = given.get(name)
    if (text === null) return [name, blank]
    if (typeof blank === 'number') return [name, Number.isFinite(+text) ? Math.max(0, +text) : blank]
    return [name, typeof blank === 'boolean' ? text === 'true' : text]
  })
  return Object.fromEntries(entries)
}

/** @param {Record<string, string>} more */
export function linkToView(more) {
  const { veiled: _, ...linkable } = view
  const shown = { ...linkable, t: Math.round(view.t * 1000) / 1000 }
  const changed = Object.entries(shown).filter(([name, value]) => name === 't' || value !== Reflect.get(BLANK, name))
  return `#${new URLSearchParams({ ...Object.fromEntries(changed.map(([k, v]) => [k, String(v)])), ...more })}`
}
