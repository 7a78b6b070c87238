// The passing of time: playing, pausing, and keeping up with a live run.

import { known } from './known.js'
import { view } from './view.js'
import { clamp } from './words.js'

export const SPEEDS = [0.25, 0.5, 1, 2, 5, 15, 60, 300, 1000]
// A run commits its events every two seconds. Staying further behind than that keeps the motion even.
const LIVE_LAG_SECONDS = 4

export const player = { playing: false, live: false, speed: 2 }
/** Where playing is to stop, and the speed to go back to there. @type {{t: number, speed: number} | null} */
let stop = null

/** @param {number} t */
export function jumpTo(t) {
  endStretch()
  player.live = false
  view.t = clamp(t, 0, known.run.end)
}

export function togglePlay() {
  player.playing = !player.playing
  player.live = false
  if (player.playing && view.t >= known.run.end && known.run.state !== 'running') view.t = 0
}

/** Play a stretch at a speed that shows it in under 40 seconds, and stop at its end. @param {number} from @param {number} until */
export function playThrough(from, until) {
  jumpTo(from - 1)
  const speed = SPEEDS.find((each) => each >= 1 && (until - from) / each < 40) ?? Math.max(...SPEEDS)
  stop = { t: until, speed: player.speed }
  Object.assign(player, { playing: true, speed })
}

/** Pause, if a stretch is being played through. */
export function leaveStretch() {
  if (stop) player.playing = false
  endStretch()
}

function endStretch() {
  if (stop) player.speed = stop.speed
  stop = null
}

export function goLive() {
  endStretch()
  Object.assign(player, { playing: true, live: true })
  view.t = Math.max(0, known.run.end - LIVE_LAG_SECONDS)
}

/** @param {number} seconds on the wall clock */
export function advance(seconds) {
  const { end, state } = known.run
  const pace = player.live ? Math.max(state === 'running' ? 0.25 : 2, (end - view.t) / LIVE_LAG_SECONDS) : player.speed
  view.t = Math.min(end, view.t + (player.playing ? pace * seconds : 0))
  if (stop && view.t >= stop.t) {
    jumpTo(stop.t)
    player.playing = false
  }
  if (view.t >= end && (state === 'finished' || (state === 'paused' && !player.live))) {
    Object.assign(player, { playing: false, live: false })
  }
}
