import type { Bot as PlainBot } from 'mineflayer'
import type { Block } from 'prismarine-block'
import type { Vec3 } from 'vec3'

export type Goods = Record<string, number>
export type Triple = [number, number, number]

/** What `supervisor.py` starts the bots with. The tables are those of `ledgers.items` and `ledgers.crafting`. */
export interface Charter {
  host: string
  port: number
  protocol: number
  operator: string
  /** All the items that Folkmoot knows. */
  goods: string[]
  viewChunks: number
  reach: number
  blowReach: number
  smeltSeconds: number
  tools: Record<string, { kind: string; tier: number; damage: number }>
  diggable: Record<string, { tool: string | null; tier: number }>
  recipes: Record<string, { needs: Goods; makes: number; table: boolean }>
  foods: string[]
  smeltsInto: Record<string, string>
  fuelItems: Record<string, number>
  animals: string[]
}

/** A primitive of `body.py`, as `tagging.py` stores it. */
export type Primitive = [name: string, fields: any]

/** What Python last knew of a villager who is to be brought back. */
export interface Recollection {
  who: string
  name: string
  inventory: Goods
  health: number
  food: number
  primitive: Primitive | null
  stopping: boolean
}

export interface Bot extends PlainBot {
  /** The chunks that it holds. */
  chunks: Set<string>
  goods: Set<string>
  /** When its hand last struck or changed. */
  swungAt: number
  trips: { asked: number; answered: number }
  isAlive: boolean
  isOperator: boolean
  isGone: boolean
  _genericPlace(against: Block, face: Vec3, options: object): Promise<Vec3>
}
