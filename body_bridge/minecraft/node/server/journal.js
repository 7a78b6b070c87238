const fs = require('node:fs')
const { spelt } = require('./registry')

const FORMAT = 2
const SPARE_LINES = 5000

/**
 * All that differs from the untouched terrain, as lines of `[table, key, value]`; a null value removes the key.
 * Each change is written as it happens, so that a server that is killed forgets nothing.
 */
class Journal {
  /** @type {Map<string, Map<string, any>>} */
  #tables = new Map()
  #appended = 0

  /** @param {string} file */
  constructor(file) {
    this.file = file
    // What follows the last line end was cut short by a crash.
    const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : []
    for (const line of lines) this.#apply(JSON.parse(line))
    if (this.table('journal').get('format') === 1) this.#upgrade()
    this.#apply(['journal', 'format', FORMAT])
    this.descriptor = this.#rewrite()
  }

  /** @param {string} name */
  table(name) {
    const table = this.#tables.get(name) ?? new Map()
    this.#tables.set(name, table)
    return table
  }

  /** @param {string} table @param {string} key @param {unknown} value */
  set(table, key, value) {
    if (JSON.stringify(this.table(table).get(key) ?? null) === JSON.stringify(value)) return
    this.#apply([table, key, value])
    fs.writeSync(this.descriptor, `${JSON.stringify([table, key, value])}\n`)
    if (++this.#appended < SPARE_LINES) return
    fs.closeSync(this.descriptor)
    this.descriptor = this.#rewrite()
  }

  /** @param {[string, string, unknown]} line */
  #apply([table, key, value]) {
    if (value === null) this.table(table).delete(key)
    else this.table(table).set(key, value)
  }

  /** Format 1 has the numbers of Minecraft 1.16.5 for blocks, and lies on land whose trees have small crowns. */
  #upgrade() {
    const Block = /** @type {any} */ (require('prismarine-block'))('1.16.5')
    for (const [key, state] of this.table('blocks')) this.#apply(['blocks', key, spelt(Block.fromStateId(state, 0))])
    this.#apply(['journal', 'smallTrees', true])
  }

  #rewrite() {
    const lines = [...this.#tables].flatMap(([name, table]) => [...table].map((entry) => [name, ...entry]))
    fs.writeFileSync(`${this.file}.new`, lines.map((line) => `${JSON.stringify(line)}\n`).join(''))
    try {
      fs.renameSync(`${this.file}.new`, this.file)
    } catch (error) {
      // Windows refuses while a checkpoint reads the file, which is still whole, only longer.
      if (process.platform !== 'win32') throw error
    }
    this.#appended = 0
    return fs.openSync(this.file, 'a')
  }
}

module.exports = { Journal }
