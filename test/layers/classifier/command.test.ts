import { existsSync, readFileSync } from "node:fs"
import { inspect } from "node:util"
import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { expect, it } from "vitest"
import { Answerer, AnswererLayers, layerHttp, ReplyCacheLayers } from "../../../src/effect.js"
import { sandbox } from "../../support/sandbox.js"

const questions = { intent: { type: "choice", criteria: { a: null, b: null } } } as const

/** A shell script that answers each row with its text, but does `odd` for the row "odd". It notes its processes. */
const program = (odd = "", start = "") => {
  const box = sandbox()
  const script = `echo $$ >> pids; sleep 600 & echo $! >> pids; ${start}
while read -r line; do
  printf '%s\\n' "$line" >> lines
  case "$line" in *odd*) ${odd || ":"};; *'"a"'*) echo a;; *) echo '{"intent": "b", "confidence": 0.9}';; esac
done`
  box.write("predict.sh", script)
  const noted = (name: string) => (existsSync(box.path(name)) ? box.read(name).trim().split("\n") : [])
  const terminal: Array<string> = []

  /** Each text's label, or its error. */
  const ask = (texts: ReadonlyArray<string>, options = {}, layer = AnswererLayers.layerCaching) =>
    Effect.flatMap(Answerer, ({ ask }) =>
      Effect.forEach(
        texts,
        (text, id) =>
          ask({ state: { text }, questions, sample: { id: `${id}`, repeat: 0 } }).pipe(
            Effect.map(({ answers }) => answers.intent.label),
            Effect.merge,
          ),
        { concurrency: 4 },
      ),
    ).pipe(
      Effect.provide(
        Layer.provide(layer({ backend: "command", run: ["sh", "predict.sh"], cwd: box.cwd, retries: 0, ...options }), [
          layerHttp,
          ReplyCacheLayers.layerFolder(box.path("cache")),
        ]),
      ),
      Console.withConsole({ error: (text) => Effect.sync(() => terminal.push(text)) }),
      Effect.runPromise,
    )

  const isAlive = (pid: string) => {
    try {
      return !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
    } catch {
      return false
    }
  }
  return {
    box,
    script,
    ask,
    noted,
    terminal,
    starts: () => noted("pids").length / 2,
    /** A killed process closes its pipes a moment before it is gone. */
    noneLeft: () => expect.poll(() => noted("pids").filter(isAlive), { timeout: 30_000 }).toEqual([]),
  }
}

it("is started once, gets a line for each row, and is not started for what the cache holds", async () => {
  const { ask, noted, starts, noneLeft } = program()
  const texts = ["a", "two\nlines \u2028 你好 $(exit)", "a", "b", "a", "b"]
  expect(await ask(texts)).toEqual(["a", "b", "a", "b", "a", "b"])
  expect(
    noted("lines")
      .map((line) => JSON.parse(line).text)
      .sort(),
  ).toEqual(texts.toSorted())
  expect(await ask(texts)).toEqual(["a", "b", "a", "b", "a", "b"])
  expect(await ask(["a", "new"], {}, AnswererLayers.layerReplaying)).toMatchObject(["a", { fault: "not-cached" }])
  expect(starts()).toBe(1)
  await noneLeft()
})

it("is asked again once its script is edited", async () => {
  const { box, script, ask } = program()
  await ask(["a"])
  box.write("predict.sh", script.replace("echo a", "echo b"))
  expect(await ask(["a"], {}, AnswererLayers.layerReplaying)).toEqual(["a"])
  expect(await ask(["a"])).toEqual(["b"])
})

it.each([
  { odd: 'echo "canary $line" >&2; exit 3', fault: "unavailable", says: "exited with code 3" },
  { odd: "kill -9 $$", fault: "unavailable", says: "killed by SIGKILL" },
  { odd: "printf a; exit 1", fault: "unavailable", says: "exited with code 1" },
  { odd: "trap '' TERM; sleep 600", fault: "timeout", says: "no whole line in 2s", timeout: 2000 },
  { odd: "yes canary >&2", fault: "timeout", says: "no whole line in 2s", timeout: 2000 },
  { odd: "yes a", fault: "broken", says: "more than one line" },
  { odd: "yes | tr -d '\\n'", fault: "broken", says: "over 8 MB" },
  { odd: "printf 'a\\nb\\n'", fault: "broken", says: "more than one line" },
  { odd: "echo canary is loading; sleep 1; echo a", fault: "malformed", says: "a line that is no answer" },
  { odd: `echo '{"level":"canary"}'; sleep 1; echo a`, fault: "unusable", says: "a line that is no answer" },
  { odd: `echo '{"intent": "canary"}'`, fault: "unusable", says: "outside its criteria" },
])("that does $odd fails that row alone, and leaves no process", async ({ odd, fault, says, timeout }) => {
  const { ask, noneLeft } = program(odd)
  const results = await ask(["a", "b", "odd", "b", "a"], { timeout })
  expect(results).toMatchObject(["a", "b", { fault, message: expect.stringContaining(says) }, "b", "a"])
  expect(inspect(results)).not.toContain("canary")
  await noneLeft()
  expect(await ask(["a", "b"], {}, AnswererLayers.layerReplaying)).toEqual(["a", "b"])
})

it("that still prints at its end is shown", async () => {
  const { ask, terminal } = program("", "trap 'echo late' EXIT")
  await ask(["a"])
  expect(terminal).toEqual([expect.stringMatching(/late$/)])
})

it("that crashed is started again for the retry, and its stderr is shown once", async () => {
  const { ask, starts, terminal } = program("[ $(wc -l < pids) -gt 4 ] && echo a || { echo KeyError >&2; exit 1; }")
  expect([await ask(["odd"], { retries: 2 }), starts()]).toEqual([["a"], 3])
  expect(terminal).toEqual([expect.stringContaining("KeyError")])
})

it.each([
  { start: "", options: { run: ["./no-such-program"] }, says: "can't start ./no-such-program (ENOENT)" },
  { start: "", options: { run: ["./predict.sh"] }, says: "(EACCES)" },
  { start: "cat > all", options: { timeout: 300 }, says: "check that it flushes" },
  { start: "echo ready; echo steady", options: {}, says: "more than one line" },
])("that never answers ($says) is broken, and not tried again", async ({ start, options, says }) => {
  const { ask, starts, noneLeft } = program("", start)
  expect(await ask(["a"], { retries: 3, ...options })).toMatchObject([
    { fault: "broken", message: expect.stringContaining(says) },
  ])
  expect(starts()).toBeLessThanOrEqual(1)
  await noneLeft()
})
