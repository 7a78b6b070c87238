import type { EventEmitter } from 'node:events'
import type { Client, Server as Listener } from 'minecraft-protocol'
import type { Item } from 'prismarine-item'
import type { Vec3 } from 'vec3'
import type { Journal } from './journal'
import type { Land } from './land'

/** Written by `bundled_server.py`. Every time is in seconds. */
export interface Rules {
  port: number
  protocol: number
  savedWorld: SavedWorld | null
  operator: string
  day: number
  hungerInterval: number
  regrowth: number
  cropGrowth: number
  deaths: boolean
  starvationKills: boolean
  damage: Record<string, number>
  smeltsInto: Record<string, string>
  fuelItems: Record<string, number>
  smeltSeconds: number
  animals: Grazer[]
  terrain: TerrainFile
}

export interface SavedWorld {
  /** That of its region files. */
  folder: string
  origin: [number, number] | null
  /** Those among which to look for a place to begin. */
  chunks: [number, number][]
}

export type Put = (at: Vec3, state: number) => unknown

/** The land before anyone has touched it. */
export interface Wilderness {
  origin: [number, number]
  groundY(x: number, z: number): number
  growth(x: number, z: number): [Vec3, number][]
  fill(chunkX: number, chunkZ: number, put: Put): void
}

/** An animal as the land is first stocked with it. In a saved world, its place counts from the origin. */
export interface Grazer {
  species: string
  x: number
  z: number
  health: number
  meat: string
}

export interface Boat {
  id: number
  uuid: string
  species: string
  position: Vec3
  gaze: Player['gaze']
}

export interface Beast extends Boat {
  hurtAt: number
  /** Its place in `Rules.animals`. */
  number: number
  goal?: Vec3
}

export type Thing = Player | Drop | Boat

export interface TerrainFile {
  height: number[][]
  cover: number[][]
  covers: { name: string; height: number }[]
  seaLevel: number
  origin: [number, number]
}

export type Slots = (Item | null)[]

/** The slots of a window that are not the player's own. */
export interface Store {
  slots: Slots
  /** The side of its crafting grid, if it is one. */
  grid?: number
  at?: Vec3
}

export interface View {
  id: number
  type: string
  store: Store
  /** What the client believes each slot holds. */
  known: string[]
}

export interface Drop {
  id: number
  uuid: string
  item: Item
  position: Vec3
  born: number
  /** Seconds before anyone can pick it up. */
  delay: number
  velocity: Vec3
  isAtRest: boolean
}

export interface Player extends EventEmitter {
  _client: Omit<Client, 'on'> & { on(name: string, listener: (packet: any) => unknown): unknown }
  /** flying-squid calls this once every plugin has met the player. */
  login(): void
  id: number
  uuid: string
  username: string
  position: Vec3
  health: number
  food: number
  breath: number
  gameMode: number
  crouching: boolean
  heldItemSlot: number
  swungAt: number
  boat?: Boat
  arrived: boolean
  /** In degrees, as the client sent it. */
  gaze: { yaw: number; pitch: number }
  pack: Slots
  cursor: Item | null
  ownView: View
  view: View
  clickedAt: number
  hurtAt: number
  hungerSeconds: number
  /** All that it has been shown, and in what pose. */
  sees: Map<Thing, { x: number; y: number; z: number; yaw: number }>
  chunks: Map<string, Vec3>
  bed?: Vec3
}

export interface Server extends EventEmitter {
  // From flying-squid.
  _server: Listener
  // Ours.
  players: Player[]
  entityMaxId: number
  boats: Set<Boat>
  rules: Rules
  journal: Journal
  land: Land
  drops: Set<Drop>
  beasts: Set<Beast>
  /** Seconds for which this world has been running, over all restarts. */
  age: number
  time: number
}
