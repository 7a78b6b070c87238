import type { EventEmitter } from 'node:events'
import type { Client, Server as Listener } from 'minecraft-protocol'
import type { Item } from 'prismarine-item'
import type { Vec3 } from 'vec3'
import type { Journal } from './journal'
import type { Land } from './land'

/** Written by `bundled_server.py`. Every time is in seconds. */
export interface Rules {
  port: number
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

/** An animal as the land is first stocked with it. */
export interface Grazer {
  species: string
  x: number
  z: number
  health: number
  meat: string
}

export interface Beast {
  id: number
  uuid: string
  species: string
  position: Vec3
  gaze: Player['gaze']
  /** Its place in `Rules.animals`. */
  number: number
  goal?: Vec3
}

export type Thing = Player | Drop | Beast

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
  /** Who alone can pick it up in its first seconds. */
  meantFor?: string
}

export interface Player extends EventEmitter {
  // From flying-squid.
  _client: Client
  id: number
  uuid: string
  username: string
  position: Vec3
  spawnPoint: Vec3
  health: number
  food: number
  foodSaturation: number
  gameMode: number
  crouching: boolean
  heldItemSlot: number
  viewDistance: number
  disconnected?: boolean
  updateHealth(health: number): void
  setGameMode(mode: number): void
  sendChunk(x: number, z: number, column: unknown): Promise<unknown>
  chat(message: object): void
  _writeOthersNearby(name: string, packet: object): void
  // Ours.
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
  sees: Map<Thing, { x: number; y: number; z: number; yaw: number } | null>
  chunks: Map<string, Vec3>
  bed?: Vec3
}

export interface Server extends EventEmitter {
  // From flying-squid.
  _server: Listener
  registry: any
  players: Player[]
  entityMaxId: number
  commands: any
  _writeAll(name: string, packet: object): void
  // Ours.
  rules: Rules
  journal: Journal
  land: Land
  drops: Set<Drop>
  beasts: Set<Beast>
  /** Seconds for which this world has been running, over all restarts. */
  age: number
  time: number
}
