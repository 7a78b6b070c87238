// Left alone, V8 lets garbage pile up to several times what is live before it collects, which takes many minutes here
// and looks like a leak.
require('node:v8').setFlagsFromString('--heap-growing-percent=15')
