/**
 * How long the hook and the commands take, as a ratio to `node -e 0`, and how they bear large input.
 *
 *     npm run bench:startup [-- hosts start batch large]
 */
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import * as path from "node:path"
import { readCorpus } from "../scripts/model/corpus.js"
import { quantiles } from "../src/domain/base/statistics/summaries.js"
import { type HostId, hostIds } from "../src/domain/router/hosts/Host.js"
import { type Sample, samplesOf } from "../test/support/hosts/Samples.js"
import { table } from "./accuracy/table.js"
import { cliPath, hookPath, type NodeRun, promptEvent, runNode, stopEvent, temporaryHome } from "./support/commands.js"

const pairs = Number(process.env.PAIRS ?? 41)
/** The runs that make the code cache. */
const warmUps = 2
const reply = "I added the retry to `upload.ts`, and the tests pass. Want me to update the README too? ".repeat(6)

const median = (values: ReadonlyArray<number>): number => quantiles(values)(0.5) ?? Number.NaN

const write = (file: string, content: string): string => {
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, content)
  return file
}

/** Peak resident memory, as the process itself reports it at exit. */
const peakMegabytes = (run: NodeRun): string => {
  const probe = write(
    path.join(run.env.HOME, "probe.cjs"),
    `process.on("exit", () => { const fs = require("fs"); fs.writeSync(2, /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status", "utf8"))[1]) })`,
  )
  return (Number(runNode({ ...run, args: ["--require", probe, ...run.args] }).stderr) / 1024).toFixed(0)
}

/** Each run is paired with a bare one just before it, so a slow moment of the machine slows both. */
const ratioRow = (name: string, runAt: (index: number) => NodeRun, expected: RegExp): ReadonlyArray<string> => {
  const samples = Array.from({ length: pairs + warmUps }, (_, index) => {
    const run = runAt(index)
    const bare = runNode({ ...run, args: ["-e", "0"] }).ms
    const { ms, stdout } = runNode(run)
    if (!expected.test(stdout)) throw new Error(`${name} printed ${JSON.stringify(stdout)}`)
    return { ms, ratio: ms / bare }
  }).slice(warmUps)
  return [
    name,
    median(samples.map(({ ratio }) => ratio)).toFixed(2),
    median(samples.map(({ ms }) => ms)).toFixed(0),
    peakMegabytes(runAt(pairs + warmUps)),
  ]
}

const hook = (HOME: string, input: string): NodeRun => ({ args: [hookPath, "claude"], env: { HOME }, input })

const [unclear, clear] = [
  "build a billing system with invoices and an admin dashboard",
  "update the README with the install steps",
]

/** The events of a working day, as one host sends them, to a hook that is installed and runs in a git project. */
const hostRows = async (host: HostId): Promise<ReadonlyArray<ReadonlyArray<string>>> => {
  const HOME = temporaryHome()
  const cwd = path.join(HOME, "project")
  execFileSync("git", ["init", "--quiet", cwd])
  runNode({ args: [cliPath, "install", host], env: { HOME } })
  const { prompt, stop, edit } = await samplesOf(host)
  const send = (session_id: string, { event, transcript = [] }: Sample): NodeRun => {
    const rows = transcript.map((row) => `${JSON.stringify(row)}\n`).join("")
    const transcript_path = write(path.join(HOME, "transcript.jsonl"), rows)
    const input = JSON.stringify({ session_id, cwd, transcript_path, ...event })
    return { args: [hookPath, host], env: { HOME, PATH: "/usr/local/bin:/usr/bin:/bin" }, input }
  }
  /** Times the last event in a new session that has had the others. */
  const row = (name: string, earlier: ReadonlyArray<Sample>, last: Sample, expected: RegExp): ReadonlyArray<string> => [
    host,
    ...ratioRow(
      name,
      (index) => {
        const id = `${name.replace(/\W/g, "")}-${index}`
        for (const sample of earlier) runNode(send(id, sample))
        return send(id, last)
      },
      expected,
    ),
  ]
  const [chat, tagged] = [prompt("[pipeline:chat] hello"), prompt("[pipeline:quick-dev] go")]
  // The runs with the most code come first, so that the others meet a code cache as large as a user's.
  return [
    row("a prompt that starts a pipeline", [stop(reply)], prompt(clear), /DOCS/),
    row("a prompt, left to the agent", [stop(reply)], prompt(unclear), /Local guess/),
    row("a stop that hands over", [tagged], stop(`${reply}\n[turnout: DEV pass]`), /REVIEW/),
    row("a stop with no pipeline", [chat], stop(reply), /^$/),
    row("an edit", [tagged], edit(path.join(cwd, "src/upload.ts")), /^$/),
  ]
}

const title = `Wall time against node -e 0, the median of ${pairs} interleaved pairs. Node ${process.version}.`

const everyHost = async (): Promise<string> => {
  const rows: Array<ReadonlyArray<string>> = []
  for (const host of hostIds) rows.push(...(await hostRows(host)))
  return table(title, [["host", "event", "ratio", "ms", "peak MB"], ...rows])
}

const startUp = (): string => {
  const [home, configured, crowded] = [temporaryHome(), temporaryHome(), temporaryHome()]
  write(path.join(configured, ".turnout/config.json"), '{ "language": "en", "briefs": { "TEST": "Run make check." } }')
  runNode(hook(home, promptEvent("running", "[pipeline:quick-dev] go")))
  const state = fs.readFileSync(path.join(home, ".turnout/sessions/running.json"), "utf8")
  for (let index = 0; index < 10_000; index++) write(path.join(crowded, `.turnout/sessions/old-${index}.json`), state)

  /** A session's second prompt, so that the model reads a previous turn too. */
  const prompted =
    (HOME: string, name: string, prompt: string) =>
    (index: number): NodeRun => {
      runNode(hook(HOME, stopEvent(`${name}-${index}`, reply)))
      return hook(HOME, promptEvent(`${name}-${index}`, prompt))
    }
  const cli =
    (args: ReadonlyArray<string>, input = "") =>
    (): NodeRun => ({ args: [cliPath, ...args], env: { HOME: home }, input })

  return table(title, [
    ["run", "ratio", "ms", "peak MB"],
    ratioRow("a prompt, with a config file", prompted(configured, "start", clear), /DOCS/),
    ratioRow("a prompt, beside 10,000 sessions", prompted(crowded, "start", clear), /DOCS/),
    ratioRow("turnout status --line", cli(["status", "--line"], '{"session_id":"running"}'), /DEV ●/),
    ratioRow("turnout route", cli(["route", clear]), /docs-only/),
    ratioRow("turnout --help", cli(["--help"]), /Usage/),
  ])
}

const batch = (): string => {
  const HOME = temporaryHome()
  const lines = readCorpus().map(({ prompt, previous_turn }) => JSON.stringify({ prompt, previous_turn }))
  const rows = [50_000, 500_000].map((count) => {
    const file = write(
      path.join(HOME, "prompts.jsonl"),
      Array.from({ length: count }, (_, index) => lines[index % lines.length]).join("\n"),
    )
    const run = { args: [cliPath, "route", "--batch", file], env: { HOME } }
    return [String(count), (count / (runNode(run).ms / 1000)).toFixed(0), peakMegabytes(run)]
  })
  return table("route --batch over the corpus's prompts, start-up included.", [
    ["rows", "a second", "peak MB"],
    ...rows,
  ])
}

const largeInput = (): string => {
  const pieces = [
    "a log line of plain words\n",
    "```js\n",
    "[pipeline:",
    "<!-- ",
    "x <system-reminder> ",
    "\"'`「",
    "[turnout: DEV pass]\n",
    "新增新增不",
  ]
  const rows = pieces.map((piece) => {
    const times = [500_000, 5_000_000].flatMap((size) => {
      const text = `see ${piece.repeat(size / Buffer.byteLength(piece))} [pipeline:none of them] [turnout: wait]`
      const timeOf = (input: string, TURNOUT_STRATEGY: string): number =>
        runNode({ args: [hookPath, "claude"], env: { HOME: temporaryHome(), TURNOUT_STRATEGY }, input }).ms
      const prompt = promptEvent("large", text)
      return Math.max(
        timeOf(prompt, "cascade"),
        timeOf(prompt, "rules"),
        timeOf(stopEvent("large", text), "cascade"),
      ).toFixed(0)
    })
    return [JSON.stringify(piece), ...times]
  })
  return table("The hook's ms for one piece repeated: the slowest of cascade, rules and a stop.", [
    ["piece", "0.5 MB", "5 MB"],
    ...rows,
  ])
}

const parts: Readonly<Record<string, () => string | Promise<string>>> = {
  hosts: everyHost,
  start: startUp,
  batch,
  large: largeInput,
}
const chosen = process.argv.slice(2)
for (const [name, part] of Object.entries(parts))
  if (chosen.length === 0 || chosen.includes(name)) console.log(await part())
