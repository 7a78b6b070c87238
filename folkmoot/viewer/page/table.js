// The round table of a game with hidden roles. The seats are drawn in their order, not where the bodies stand.

import { go, h, morph, part } from './dom.js'
import { isAlive, known, nameOf } from './known.js'
import { view } from './view.js'
import { colourOf, spaced } from './words.js'

const SEAT_RADIUS = 40
const ARROW_RADIUS = 31
/** Arrows go round the words in the middle, each in a lane of its own. */
const LANES = { inner: 24, width: 3.5 }
const LINGER_SECONDS = 15

/** @param {number} t */
export const tableAt = (t) =>
  known.chronicle.table ??
  known.chronicle.games.findLast((game) => game.start <= t && t <= (game.end ?? Infinity) + LINGER_SECONDS)

/** @param {number} t */
export const moveAt = (t) => known.chronicle.table?.moves.findLast((move) => move.t <= t)

/** @param {Move} move */
export const isByNight = (move) => move.phase !== 'talk' && move.phase !== 'vote'

/** @param {Table} table */
export function showTable(table) {
  const past = table.moves.filter((move) => move.t <= view.t)
  const now = past.at(-1)
  // A choice is logged in the instant that its phase closes, so it stays up until the next is made or someone speaks.
  const instant = past.findLast((move) => move.target || move.counts || move.kind === 'said')?.t
  const fresh = past.filter((move) => move.t === instant || move.t === now?.t)
  const speech = fresh.findLast((move) => move.kind === 'said')
  const counts = fresh.findLast((move) => move.counts)?.counts ?? {}
  const news = fresh.some((move) => move.kind === 'death' && move.t === now?.t) ? 'death' : 'announced'
  const outcomes = fresh.filter((move) => [news, 'secret_learnt', 'game_ended'].includes(move.kind))
  const roles = Object.assign({}, table.roles, ...past.map((move) => move.revealed))
  const isOver = now?.kind === 'game_ended'

  const looks = {
    night: now && isByNight(now) && !isOver,
    crowded: table.seats.length > 9,
    inset: !known.chronicle.table,
  }
  for (const [name, isOn] of Object.entries(looks)) part('table').classList.toggle(name, Boolean(isOn))
  const middle = h(
    'div.middle',
    {},
    h('h2', {}, isOver ? 'The game is over' : now ? table.headings[now.phase] : 'The players gather'),
    speech &&
      go(
        'speech',
        { why: speech.seq, tab: 'why' },
        h('b', { style: `color:${colourOf(speech.who, 76)}` }, nameOf(speech.who)),
        h('q', {}, speech.words),
      ),
    speech?.thought && h('p.thought', {}, `Thinking: ${speech.thought}`),
    outcomes.slice(-3).map((move) => go('outcome', { why: move.seq, tab: 'why' }, move.text)),
  )
  const arrows = fresh.flatMap((move) =>
    move.who && move.target ? arrow(table, move.who, move.target, move.phase) : [],
  )
  const seats = table.seats.map((who) => {
    const claimed = past.findLast((move) => move.who === who && move.claimed)?.claimed
    const marks = fresh.flatMap((move) => (move.who === who && move.marks) || [])
    const isOut = past.some((move) => move.out === who) || !isAlive(known.chronicle.people[who], view.t)
    return seat(table, who, {
      isOut,
      role: roles[who],
      claimed,
      votes: counts[who],
      speaking: speech?.who === who,
      marks,
    })
  })
  morph(part('table'), h('div.round', {}, h('svg', { viewBox: '0 0 100 100' }, arrows), middle, seats))
}

/** @param {Table} table @param {string} who @param {number} radius */
function spotOf(table, who, radius, turn = 0) {
  const angle = (2 * Math.PI * table.seats.indexOf(who)) / table.seats.length + turn
  return [50 + radius * Math.sin(angle), 50 - radius * Math.cos(angle)]
}

/**
 * @param {Table} table @param {string} who
 * @param {{isOut: boolean, role?: string, claimed?: string, votes?: number, speaking: boolean, marks: string[]}} how
 */
function seat(table, who, { isOut, role, claimed, votes, speaking, marks }) {
  const [left, top] = spotOf(table, who, SEAT_RADIUS)
  const state = isOut ? '.dead' : speaking ? '.speaking' : ''
  return h(
    `div.seat${state}`,
    { style: `left:${left}%;top:${top}%;--own:${colourOf(who)}` },
    go('pawn', { who, tab: 'people' }, votes && h('span.votes', {}, votes), h('b', {}, nameOf(who))),
    role && h('span.role', { 'data-role': role }, role),
    claimed && h('span.claim', {}, `says ${claimed}`),
    marks.length > 0 && h('span.mark', {}, marks.map(spaced).join(', ')),
  )
}

/** @param {Table} table @param {string} from @param {string} to @param {string} phase */
function arrow(table, from, to, phase) {
  const { seats } = table
  const lane = LANES.inner + (LANES.width * seats.indexOf(from)) / seats.length
  const ahead = (seats.indexOf(to) - seats.indexOf(from) + seats.length) % seats.length
  const isClockwise = ahead > 0 && ahead <= seats.length / 2
  const turn = (isClockwise ? 1 : -1) * (0.06 + (lane - LANES.inner) / 40)
  const [start, join] = [ARROW_RADIUS, lane].map((radius) => spotOf(table, from, radius, turn))
  const [leave, end] = [lane, ARROW_RADIUS - 1].map((radius) => spotOf(table, to, radius, -turn))
  const heading = (Math.atan2(end[1] - leave[1], end[0] - leave[0]) * 180) / Math.PI
  const sweep = +(isClockwise || !ahead)
  return [
    h(`path.shaft.${phase}`, { d: `M${start}L${join}A${lane} ${lane} 0 0 ${sweep} ${leave}L${end}` }),
    h(`path.head.${phase}`, { d: 'M1 0-1.6 1.1v-2.2z', transform: `translate(${end}) rotate(${heading})` }),
  ]
}
