// What Python asks of this server, from the folder that the command line names.

const fs = require('node:fs')
const path = require('node:path')

const folder = process.argv[2]
/** @type {import('./types').Rules} */
const rules = JSON.parse(fs.readFileSync(path.join(folder, 'rules.json'), 'utf8'))

module.exports = { folder, rules }
