/**
 * How near `study run` comes to the throughput that its limits allow, against a loopback Jev that takes 900 ms.
 * Each scenario makes another limit bind. The figures are the server's own; it exits with 1 where one is missed.
 */
import { execFile } from "node:child_process"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"
import { jevReply, modelServer, type Received } from "../test/support/modelServer.js"

const replyMs = 900
/** What the test server counts for every request. */
const tokensACall = 400
const leastShare = 0.95

interface Scenario {
  readonly name: string
  readonly limits: {
    readonly concurrency: number
    readonly requests_per_minute: number
    readonly tokens_per_second: number
  }
  readonly variants: ReadonlyArray<string>
  readonly rows: number
}

const defaults = { concurrency: 16, requests_per_minute: 1200, tokens_per_second: 250_000 }
const scenarios: ReadonlyArray<Scenario> = [
  { name: "concurrency binds", limits: defaults, variants: ["V0", "V1", "V2-chained", "V2-gold"], rows: 160 },
  {
    name: "tokens bind",
    limits: { ...defaults, concurrency: 64, requests_per_minute: 6000, tokens_per_second: 12_200 },
    variants: ["V0"],
    rows: 3660,
  },
  { name: "requests bind", limits: { ...defaults, concurrency: 32 }, variants: ["V0"], rows: 2400 },
]

const runAgainstServer = async ({ limits, variants, rows }: Scenario): Promise<ReadonlyArray<Received>> => {
  const folder = mkdtempSync(join(tmpdir(), "turnout-bench-"))
  const server = await modelServer((request) => ({ ...jevReply(request), delayMs: replyMs }))
  const turns = Array.from({ length: rows }, (_, index) => {
    const turn = { case_id: Math.floor(index / 8), turn_id: index, user_message: "yes, go on", intent: "stop" }
    return JSON.stringify(turn)
  })
  const questions = { intent: { type: "choice", criteria: { go: null, stop: null } } }
  const study = { data: "turns.jsonl", questions, candidate: { backend: "jev" }, variants, repeats: 1, limits }
  writeFileSync(join(folder, "turns.jsonl"), turns.join("\n"))
  writeFileSync(join(folder, "study.yaml"), JSON.stringify(study))
  try {
    const env = { HOME: folder, TYPESAFE_BASE_URL: server.url, TYPESAFE_API_KEY: "bench" }
    const command = [join(import.meta.dirname, "../dist/bin/turnout.cjs"), "study", "run"]
    await promisify(execFile)(process.execPath, command, { cwd: folder, env })
    return server.requests
  } finally {
    await server.close()
    rmSync(folder, { recursive: true })
  }
}

/** When a client that loses no time would have its last reply: the first call alone, then each as soon as it may. */
const idealMs = (
  calls: number,
  { concurrency, requests_per_minute, tokens_per_second }: Scenario["limits"],
): number => {
  const starts = [0]
  const after = (back: number, wait: number): number => (starts.at(-back) ?? Number.NEGATIVE_INFINITY) + wait
  while (starts.length < calls) {
    const byTokens = after(Math.floor(tokens_per_second / tokensACall), 1000)
    starts.push(Math.max(replyMs, after(concurrency, replyMs), after(requests_per_minute, 60_000), byTokens))
  }
  return after(1, replyMs)
}

const mostWithin = (times: ReadonlyArray<number>, lengthMs: number): number =>
  Math.max(...times.map((start) => times.filter((time) => time >= start && time < start + lengthMs).length))

// A word, such as `tokens`, picks its scenario alone.
for (const scenario of scenarios.filter(({ name }) => name.includes(process.argv[2] ?? ""))) {
  const { limits } = scenario
  const requests = await runAgainstServer(scenario)
  const times = requests.map(({ at }) => at)
  const tookMs = Math.max(...times) + replyMs - Math.min(...times)
  const share = idealMs(times.length, limits) / tookMs
  const peaks = [
    ["at once", 1 + Math.max(...requests.map(({ beside }) => beside)), limits.concurrency],
    ["a minute", mostWithin(times, 60_000), limits.requests_per_minute],
    ["tokens a second", mostWithin(times, 1000) * tokensACall, limits.tokens_per_second],
  ] as const
  console.log(
    `${scenario.name}: ${times.length} calls in ${(tookMs / 1000).toFixed(1)} s, ${(share * 100).toFixed(1)}% of ` +
      `what the limits allow; at most ${peaks.map(([unit, peak, limit]) => `${peak}/${limit} ${unit}`).join(", ")}`,
  )
  if (share < leastShare || peaks.some(([, peak, limit]) => peak > limit)) process.exitCode = 1
}
