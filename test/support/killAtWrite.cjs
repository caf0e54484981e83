/**
 * Preloaded into a command, it kills the process at its nth change of a file under KILL_UNDER, with half of the data
 * written. KILL_AT counts from 1.
 */
const fs = require("node:fs")
const { resolve } = require("node:path")

let left = Number(process.env.KILL_AT)
let depth = 0

/** A streamed file is written through its descriptor. */
const opened = new Map()
const { openSync } = fs
fs.openSync = (file, ...rest) => {
  const descriptor = openSync(file, ...rest)
  opened.set(descriptor, file)
  return descriptor
}

for (const name of ["writeFileSync", "appendFileSync", "fsyncSync", "renameSync", "mkdirSync", "rmdirSync", "rmSync"]) {
  const real = fs[name]
  fs[name] = (file, ...rest) => {
    if (depth === 0 && resolve(String(opened.get(file) ?? file)).startsWith(process.env.KILL_UNDER) && --left === 0) {
      depth++
      if (name.endsWith("FileSync")) real(file, rest[0].slice(0, rest[0].length >> 1), rest[1])
      process.kill(process.pid, "SIGKILL")
    }
    depth++
    try {
      return real(file, ...rest)
    } finally {
      depth--
    }
  }
}
