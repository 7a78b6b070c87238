// What the server sends, and what the page's modules share. Times are simulated seconds.

type Position = [x: number, y: number, z: number]
type Spot = { x: number; z: number }
type Pen = CanvasRenderingContext2D
type CallKey = [villager: string, purpose: string, ordinal: number]

/** All that a link to a moment holds. */
interface View {
  t: number
  tab: string
  who: string
  follow: boolean
  why: number
  call: string
  spread: string
  search: string
  topics: string
  page: number
  veiled: boolean
}

interface Run {
  name: string
  /** What links to this run carry. */
  id: string
  began: number | null
  state: 'running' | 'paused' | 'finished'
  /** It changes whenever a `Standing` that was read earlier no longer holds. */
  phase: string
  /** A sentence for each model that is not answering. */
  outages: string[]
  stalled_seconds: number | null
  scenario: string
  world: string | null
  models: string[]
  seed: string | null
  credit: string | null
  end: number
  duration: number
  day_seconds: number | null
  reel_seconds: number
  events: number
  edition: string
  entries: number
  seconds_left: number | null
}

interface Standing {
  reason: string | null
  made_by: string[]
  /** A sentence for each change of behaviour or wording. */
  changes: string[]
  calls: number
  calls_failed: number
  faults: Record<string, number>
  spent_usd: number
  held_usd: number
  budget: number | null
  /** The cap that holds when none was given. */
  default_budget: number
  notices: { at: number; kind: string; text: string }[]
}

/** An event in words. */
interface Entry {
  seq: number
  t: number
  kind: string
  who: string | null
  text: string
  words: string | null
  /** The line of an imported log, as it was written. */
  source: string | null
  note: string | null
  call: CallKey | null
  /** The key of the name and of the news that it carries. */
  spreads: Record<string, string>
}

interface Step extends Entry {
  effect: number | null
  more: boolean
}

interface Person {
  name: string
  arrived: number
  child: boolean
  grew_up: number | null
  died: number | null
  scores: [number, number][]
}

interface Structure {
  seq: number
  t: number
  what: string
  at: Position
  owner: string | null
  finished: boolean
}

interface Sign {
  seq: number
  t: number
  at: Position
  words: string
  grave_of: string | null
}

interface Chronicle {
  people: Record<string, Person>
  structures: Structure[]
  signs: Sign[]
  places: { t: number; cell: [number, number]; name: string; key: string; at: Position }[]
  nights: [t: number, night: boolean][]
  marks: Entry[]
  /** The moment at which the page opens, unless a link or a live run gives another. */
  opening: number
  /** The game, if it is the whole run. */
  table: Table | null
  /** Those played within a village. */
  games: Table[]
}

interface Table {
  seats: string[]
  roles: Record<string, string>
  moves: Move[]
  /** What to call each phase. */
  headings: Record<string, string>
  start: number
  end: number | null
}

/** One thing that happened at the table, with whichever of these it changed. */
interface Move extends Entry {
  day: number
  phase: string
  target?: string
  counts?: Record<string, number>
  claimed?: string
  thought?: string | null
  marks?: string[]
  out?: string
  revealed?: Record<string, string>
}

type Fix = [t: number, x: number, z: number, walking: boolean]
type Change = [t: number, to: string | boolean]

interface Reel {
  events: number
  complete: boolean
  people: Record<string, { track: Fix[]; action: Change[]; asleep: Change[]; talking: Change[] }>
  speech: { seq: number; t: number; who: string; words: string }[]
  deeds: { t: number; kind: string; at: Position | null }[]
}

/** A villager at one instant. */
interface Figure extends Spot {
  who: string
  name: string
  child: boolean
  walking: boolean
  asleep: boolean
  doing: string
  /** When its position was last logged. */
  seen: number
}

interface Land {
  corner: [x: number, z: number]
  width: number
  depth: number
  sea_level: number
  covers: string[]
  height: string
  cover: string
}

/** A line of a memory or a ledger, and the event that it rests on. */
interface Line {
  text: string
  note: string | null
  seq: number | null
}

interface Portrait {
  facts: [string, string][]
  card: [string, string][]
  decision: (Entry & { menu: string[]; choice: string | null }) | null
  inventory: Record<string, number> | null
  memories: Record<string, Line[]>
  ledgers: Record<string, Line[]>
}

interface Gauges {
  axes: string[]
  readings: [t: number, levels: number[]][]
}

interface Call {
  model: string
  system: string | null
  prompt: string | null
  schema: object | null
  picture: string | null
  answer: string | null
  thinking: string | null
  faults: { text: string; detail: string | null; reply: string | null }[]
  tokens_in: number
  tokens_out: number
  cost_usd: number
}

interface Item {
  key: string
  kind: string
  item: string
  true: boolean | null
  reach: number
  depth: number
}

interface Contact {
  who: string
  teller: string | null
  hops: number
  how: 'saw' | 'said' | 'wrote' | 'heard' | 'read'
  /** The wording in which it met free news or a rule. */
  words: string | null
  t: number
  seq: number
  at: Position | null
}

interface Spread extends Item {
  contacts: Contact[]
}

/** A side panel: what it depends on, and how it is made. */
interface Panel {
  /** False while it cannot yet be made. */
  key(view: View): unknown[] | false
  render(view: View): Promise<Child> | Child
}

type Child = Node | string | number | null | undefined | false | Child[]
