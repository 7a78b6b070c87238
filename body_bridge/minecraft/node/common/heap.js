// What is live stays level, but left alone V8 collects late and leaves its pages half empty, so the process grows by about
// a megabyte a minute.
const { setFlagsFromString } = require('node:v8')

setFlagsFromString('--heap-growing-percent=15')
setFlagsFromString('--compact-on-every-full-gc')
