// Plays packets that were captured from a vanilla server to one of our clients: `node captured.js SCRIPTS VERSION`.
// It prints what the client made of them, beside what the captures are known to hold.
const [scripts, version] = process.argv.slice(2)
const load = (name) => require(require.resolve(name, { paths: [scripts] }))
const captured = load('minecraft-packets').pc[version]['from-server']
const { Atlas } = load('./crew/atlas')
const { isBlow } = load('./crew/blows')
const { Connection } = load('./crew/connection')
const { plainText } = load('./crew/text')
const { blockNames } = load('./crew/traits')

const PLAYED = ['login', 'position', 'map_chunk', 'system_chat', 'player_chat', 'damage_event', 'update_health']
const server = load('minecraft-protocol').createServer({ version, host: '127.0.0.1', port: 0, 'online-mode': false })
server.on('login', (client) => {
  for (const name of PLAYED) for (const { raw } of captured[name]) client.writeRaw(raw)
})
server.on('listening', () => {
  const protocol = load('minecraft-data')(version).version.version
  const charter = { host: '127.0.0.1', port: server.socketServer.address().port, protocol, viewChunks: 3, goods: [] }
  const [connection, atlas, read] = [new Connection(charter, 'Ada'), new Atlas(), { chat: [], hurt: [], health: [] }]
  connection.on('bot', (bot) => {
    atlas.follow(bot)
    bot._client.on('system_chat', ({ content }) => read.chat.push(plainText(content)))
    bot._client.on('player_chat', (it) => read.chat.push(`<${plainText(it.networkName)}> ${it.plainMessage}`))
    bot._client.on('damage_event', (it) => {
      const by = Array.from({ length: 5000 }, (_, id) => id).filter((id) => isBlow(it, id, it.entityId))
      read.hurt.push([it.entityId, by])
    })
    bot.on('health', () => {
      if (read.health.push(bot.health) < captured.update_health.length) return
      const known = Object.fromEntries(PLAYED.slice(-2).map((name) => [name, captured[name].map(({ json }) => json)]))
      const found = { ...read, known, land: atlas.takeChanges(), blocks: blockNames(bot.registry) }
      process.stdout.write(JSON.stringify(found), () => process.exit(0))
    })
  })
  connection.keepUp()
})
