// Keeping the browser's address and history in step with the view.

import { known } from './known.js'
import { camera } from './map/camera.js'
import { player } from './player.js'
import { linkToView, view } from './view.js'

const WRITE_MS = 400

/** The address as the page last wrote or read it, and what was then in view, apart from the time and the camera. */
const last = { hash: location.hash, subject: '' }

const subject = () => JSON.stringify({ ...view, t: 0 })
const link = () => linkToView({ ...(known.chronicle.table ? {} : { camera: camera.text }), run: known.run.id })

export function readAddress() {
  last.hash = location.hash
  return new URLSearchParams(location.hash.slice(1))
}

/** Put the view in the address. @param {'replaceState' | 'pushState'} how */
export function writeAddress(how = 'replaceState') {
  // The browser changes the address before it tells the page, and a link that is not yet read must not be lost.
  if (location.hash !== last.hash) return
  if (how === 'pushState' || link() !== location.hash) history[how](null, '', link())
  Object.assign(last, { hash: location.hash, subject: subject() })
}

/** @param {(link: URLSearchParams) => void} open is given each link that is entered, or reached by Back or Forward */
export function followAddress(open) {
  for (const event of ['popstate', 'hashchange']) {
    addEventListener(event, () => {
      // One change of address can fire both. Two entries of the history can also have the same address.
      if (event === 'popstate' || location.hash !== last.hash) open(readAddress())
    })
  }
  // Writing the address can cancel a Back that is under way, so the mere passing of time is not written.
  setInterval(() => (!player.playing || subject() !== last.subject) && writeAddress(), WRITE_MS)
}
