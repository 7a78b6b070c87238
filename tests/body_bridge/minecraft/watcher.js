// A person's client: `node watcher.js PACKAGES PORT NAME`. Each line of input is evaluated, and answered as JSON.
const [packages, port, username] = process.argv.slice(2)
const load = (name) => require(require.resolve(name, { paths: [packages] }))
const { Vec3 } = load('vec3')
const bot = load('mineflayer').createBot({ host: '127.0.0.1', port: Number(port), username, auth: 'offline' })
const chat = []
bot.on('messagestr', (line) => chat.push(line))
bot.on('kicked', () => process.exit(0))
bot.once('spawn', () => {
  require('node:readline')
    .createInterface({ input: process.stdin })
    .on('line', async (line) => console.log(JSON.stringify((await eval(line)) ?? null)))
    .on('close', () => process.exit(0))
})
