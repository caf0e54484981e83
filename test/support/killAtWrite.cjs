/**
 * Preloaded into a command, it kills the process at its nth change of a file under KILL_UNDER, with half of the data
 * written. KILL_AT counts from 1.
 */
const fs = require("node:fs")

let left = Number(process.env.KILL_AT)
let depth = 0

for (const name of ["writeFileSync", "appendFileSync", "renameSync", "mkdirSync", "rmdirSync", "rmSync"]) {
  const real = fs[name]
  fs[name] = (file, ...rest) => {
    if (depth === 0 && String(file).startsWith(process.env.KILL_UNDER) && --left === 0) {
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
