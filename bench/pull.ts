/** Pulls a million rows from a PostgreSQL of its own, reads them back, and prints the time and the peak memory. */
import { spawnSync } from "node:child_process"
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { megabyte } from "../src/domain/tables/Table.js"
import { fileBytes } from "../src/layers/tables/bytes.js"
import { tableRows } from "../src/layers/tables/tableReader.js"
import { startPostgres } from "../test/support/postgres.js"

const rows = 1_000_000
const labelled = 10_000
const limitMegabytes = 300

const query = `SELECT md5((n / 5)::text)::uuid AS case_id, md5(n::text)::uuid AS turn_id,
  now() + n * interval '1 second' AS created_at, 'layer ' || n % 3 AS layer,
  repeat('那年我搬了家，', 4) || n AS user_message, repeat('Which month was that? ', 6) AS assistant_message,
  CASE WHEN n % 5 > 0 THEN jsonb_build_object('user_message', repeat('是的，', 9), 'assistant_message', repeat('And then? ', 12)) END AS previous_turn
FROM generate_series(1, ${rows}) n`

const seconds = (since: number): number => (performance.now() - since) / 1000

const server = await startPostgres()
const folder = mkdtempSync(join(tmpdir(), "turnout-bench-"))
try {
  const old = await server.query(
    `SELECT md5(n::text)::uuid AS turn_id, 'unclear' AS intent FROM generate_series(1, ${labelled}) n`,
  )
  writeFileSync(join(folder, "old.json"), JSON.stringify(old.rows))
  writeFileSync(join(folder, "query.sql"), query)
  writeFileSync(join(folder, "peak.cjs"), 'process.on("exit", () => console.error(process.resourceUsage().maxRSS))')

  const pullStart = performance.now()
  const command = ["data", "pull", "query.sql", "--out", "turns.jsonl", "--labels", "old.json", "--strata", "layer"]
  const pull = spawnSync(process.execPath, ["-r", "./peak.cjs", resolve("dist/bin/turnout.cjs"), ...command], {
    cwd: folder,
    env: { DATABASE_URL: server.url },
    encoding: "utf8",
  })
  if (pull.status !== 0) throw new Error(pull.stderr)
  const file = join(folder, "turns.jsonl")
  const peak = (Number(pull.stderr) * 1024) / megabyte
  console.log(pull.stdout)
  console.log(`pull: ${(statSync(file).size / megabyte).toFixed(0)} MB in ${seconds(pullStart).toFixed(1)} s`)
  console.log(`peak memory: ${peak.toFixed(0)} MB (limit ${limitMegabytes})`)

  const readStart = performance.now()
  const read = await Effect.runPromise(Stream.runCount(tableRows(fileBytes(file), file, { expect: ["turn_id"] })))
  console.log(`read back: ${Math.round(read / seconds(readStart)).toLocaleString("en")} rows a second`)
  process.exitCode = peak < limitMegabytes && read === rows ? 0 : 1
} finally {
  rmSync(folder, { recursive: true })
  await server.stop()
}
