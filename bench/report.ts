/**
 * Times `turnout study report` on made-up reports: four variants twice each, and an incumbent on two.
 *
 *   npm run bench:report [-- ROWS [OTHER]]
 *
 * OTHER is another build's `turnout.cjs`. It runs on the same files, and this build may be no slower and no larger.
 */
import { spawnSync } from "node:child_process"
import * as fs from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { numberedLabels, type Shape, syntheticRows, syntheticSetup } from "./support/syntheticStudy.js"

const rows = Number(process.argv[2] ?? 100_000)
const other = process.argv[3]
const limits = { seconds: 30, megabytes: 1000 }
const folder = fs.mkdtempSync(join(tmpdir(), "turnout-bench-"))

/** A report with no figures in it: the command reads only the setup and the rows. */
const writeSource = (shape: Shape): string => {
  const file = join(folder, "source.json")
  const descriptor = fs.openSync(file, "w")
  fs.writeSync(descriptor, `{"format":1,"meta":${JSON.stringify({ setup: syntheticSetup(shape.labels) })},"rows":[`)
  let separator = "\n"
  for (const row of syntheticRows(shape)) {
    fs.writeSync(descriptor, separator + JSON.stringify(row))
    separator = ",\n"
  }
  fs.writeSync(descriptor, "]}")
  fs.closeSync(descriptor)
  return file
}

interface Cost {
  readonly seconds: number
  readonly cpu: number
  readonly megabytes: number
}

const run = (command: string, source: string): Cost => {
  const probe = join(folder, "probe.cjs")
  fs.writeFileSync(probe, 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))')
  const args = ["--require", probe, command, "study", "report", source, "--out", join(folder, "out")]
  const start = performance.now()
  const { status, stderr } = spawnSync(process.execPath, args, { env: {}, encoding: "utf8" })
  const seconds = (performance.now() - start) / 1000
  if (status !== 0) throw new Error(stderr)
  const used: NodeJS.ResourceUsage = JSON.parse(stderr)
  const megabytes = (used.maxRSS * 1024) / 1e6
  const cpu = (used.userCPUTime + used.systemCPUTime) / 1e6
  const written = fs.statSync(join(folder, "out/report.json")).size / 1e6
  console.log(
    `  ${command}: ${seconds.toFixed(1)} s (${cpu.toFixed(1)} s of CPU),`,
    `${megabytes.toFixed(0)} MB at the peak, and a report.json of ${written.toFixed(1)} MB`,
  )
  return { seconds, cpu, megabytes }
}

const measure = (shape: Shape): Cost & { readonly isBehind: boolean } => {
  const source = writeSource(shape)
  console.log(`${shape.rows} rows, ${shape.labels.length} labels, ${shape.spread} probabilities an answer`)
  const own = run("dist/bin/turnout.cjs", source)
  const theirs = other === undefined ? own : run(other, source)
  return { ...own, isBehind: own.cpu > theirs.cpu || own.megabytes > theirs.megabytes }
}

try {
  const few = { labels: numberedLabels(3), spread: 3 }
  const tenth = measure({ ...few, rows: rows / 10 })
  const whole = measure({ ...few, rows })
  console.log(`Ten times the rows took ${(whole.seconds / tenth.seconds).toFixed(1)} times as long`)
  // Past 512 MB, the longest string that V8 makes.
  const wide = measure({ rows, labels: numberedLabels(150), spread: 15 })
  const kept = [whole, wide].every(({ seconds, megabytes }) => seconds < limits.seconds && megabytes < limits.megabytes)
  console.log(`${kept ? "Within" : "Over"} the limits of ${limits.seconds} s and ${limits.megabytes} MB`)
  const isBehind = whole.isBehind || wide.isBehind
  if (other !== undefined) console.log(`${isBehind ? "Slower or larger" : "No slower and no larger"} than ${other}`)
  process.exitCode = kept && !isBehind ? 0 : 1
} finally {
  fs.rmSync(folder, { recursive: true, force: true })
}
