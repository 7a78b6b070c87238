// The bundled server: `node main.js FOLDER`. It prints "listening PORT", and stops when its standard input closes.
// If the saved world will not do, it prints "unfit: " and why.

require('../common/heap')
const { EventEmitter } = require('node:events')
const path = require('node:path')
const { Journal } = require('./journal')
const { Land } = require('./land')
const { UnfitWorld } = require('./regions')
const { VERSION } = require('./registry')
const { folder, rules } = require('./rules')
const { SavedLand } = require('./saved_land')
const { SeededLand } = require('./seeded_land')

// flying-squid takes connections and keeps time. Its other plugins lack the game's rules or its later packets.
const OURS = 'arrivals boats commands crowd digging drops furnaces hazards herds nature placing speech vitals windows'
require('flying-squid/src/lib/version').latestSupportedVersion = VERSION
const { createMCServer } = require('flying-squid/src/index')
const squidPlugins = require('flying-squid/src/lib/plugins')

process.on('uncaughtException', (error) => {
  console.log(error instanceof UnfitWorld ? `unfit: ${error.message}` : error)
  process.exit(1)
})

const journal = new Journal(path.join(folder, 'world.jsonl'))
const seeded = new SeededLand(rules.terrain, journal.table('journal').has('smallTrees'))
const origin = journal.table('journal').get('origin') ?? rules.savedWorld?.origin
const land = new Land(rules.savedWorld ? new SavedLand({ ...rules.savedWorld, origin }, seeded) : seeded, journal)
journal.set('journal', 'origin', land.wilderness.origin)

const groundwork = {
  /** @param {import('./types').Server} serv */
  server(serv) {
    const initEntity = () => Object.assign(new EventEmitter(), { id: ++serv.entityMaxId })
    Object.assign(serv, { players: [], entityMaxId: 0, rules, journal, land, initEntity, info() {} })
  },
}

squidPlugins.initPlugins = () => {
  squidPlugins.builtinPlugins = [
    groundwork,
    { server: require('flying-squid/src/lib/plugins/login').server },
    require('flying-squid/src/lib/plugins/tick'),
    ...OURS.split(' ').map((name) => require(`./${name}`)),
  ]
}

const serv = createMCServer({
  version: VERSION,
  host: '127.0.0.1',
  port: rules.port,
  'online-mode': false,
  motd: 'A Folkmoot village',
  'max-players': 200,
  hideErrors: true,
  kickTimeout: 60_000,
})
serv.on('ready', () => console.log(`listening ${serv.listeningPort}`))
serv.on('error', (/** @type {Error} */ error) => {
  console.error(error.message)
  process.exit(1)
})

// Ctrl-C reaches the whole process group, and Python must be the one to end things in order.
process.on('SIGINT', () => {})
process.stdin.resume().on('close', () => {
  serv.emit('remember')
  process.exit(0)
})
