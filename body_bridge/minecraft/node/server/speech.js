// Chat as plain text, and the game's limit on it.

const { kick, tell } = require('./arrivals')
const { nbtText } = require('./registry')

/** Each line counts for a second, and whoever is more than ten ahead of the clock is kicked. */
const MOST_SECONDS_AHEAD = 10

/** @param {string} text */
const chatLine = (text) => ({ content: nbtText(text), isActionBar: false })

/** @param {import('./types').Player} player @param {import('./types').Server} serv */
function player(player, serv) {
  let [ahead, spokeAt] = [0, 0]
  player._client.on('chat_message', ({ message }) => {
    tell(serv, serv.players, 'system_chat', chatLine(`<${player.username}> ${message}`))
    ahead = Math.max(0, ahead - (serv.age - spokeAt)) + 1
    spokeAt = serv.age
    if (ahead > MOST_SECONDS_AHEAD) kick(player, 'Kicked for spamming')
  })
}

module.exports = { player, chatLine }
