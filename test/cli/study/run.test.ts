import { cpSync, existsSync, statSync, truncateSync } from "node:fs"
import { join } from "node:path"
import { describe, expect, it } from "vitest"
import { anthropicReply, choice, jevReply, openAiReply } from "../../support/modelServer.js"
import { projectRoot, sandbox } from "../../support/sandbox.js"
import { serve } from "../../support/serving.js"
import { studyIn, turn, turns } from "../../support/study.js"

/** A slow machine also prints the run's progress. */
const noWarning = expect.stringMatching(/^(turnout: [█░].*\n)*$/)

const once = { variants: ["V0"], repeats: 1 }
const logged = { backend: "column", column: "logged" }
const saidIn = (request) => request.body.state.user_message

it("reaches a verdict, gives the same figures offline, and lets no key or text into it", async () => {
  // Unsure and wrong on every first turn; without the previous turn, sure and wrong on every second too.
  const server = await serve((request) => {
    const isSecond = saidIn(request).endsWith("-2.") && !request.body.state.previous_turn
    const intent = saidIn(request).endsWith("-1.") ? choice("event", 0.3) : choice(isSecond ? "event" : "answer")
    return jevReply(request, { intent })
  })
  const rows = turns(10, 11, () => ({ logged: "unclear" }))
  const study = studyIn(server.url, rows, { incumbent: logged, variants: ["V0", "V2-chained"], repeats: 1 })

  const live = await study.run(["--check"])
  const { verdict, arms, rows: answered } = study.report()
  expect(live).toMatchObject({ code: 0, stderr: noWarning, stdout: expect.stringContaining("220 calls") })
  expect(study.report()).toMatchObject({
    verdict: "pass",
    arms: { "candidate/V0": { n: 110, accuracy: { intent: 90 / 110 }, high_confidence_error: 0.1 } },
  })

  expect((await study.run(["--offline"], { TYPESAFE_API_KEY: "" })).code).toBe(0)
  expect(study.report()).toMatchObject({ verdict, arms, rows: answered })
  expect(server.requests).toHaveLength(220)
  expect(server.requests[1].beside).toBe(0)

  const written = [...study.files("out"), ...study.files(".turnout-cache")]
  expect([live.stdout, ...written.map(study.read)].join()).not.toMatch(/canary|said c|replied c/)
  expect(study.read(".turnout-cache/replies/.gitignore")).toBe("*\n")
  expect(study.files(".turnout-cache").filter((file) => statSync(file).mode & 0o077)).toEqual([])
})

it("keeps to the concurrency, and stops at once where the credit runs out half-way", async () => {
  const server = await serve((request) => ({
    ...(request.index < 10 ? jevReply(request) : { status: 402, body: {} }),
    delayMs: 30,
  }))
  const study = studyIn(server.url, turns(50, 1), { ...once, limits: { concurrency: 3 } })
  expect(await study.run()).toMatchObject({ code: 1, stderr: expect.stringContaining("has no credit") })
  expect(Math.max(...server.requests.map(({ beside }) => beside))).toBeLessThan(3)
  expect(server.requests.length).toBeLessThanOrEqual(13)
})

it("says in Chinese why a Chinese study stopped", async () => {
  const server = await serve(() => ({ status: 401, body: {} }))
  const study = studyIn(server.url, turns(2, 1), { ...once, language: "zh" })
  await study.run()
  const [stopped, unanswered] = study.report().reasons
  expect(stopped).toMatch(/^运行提前结束：候选：密钥无效.*HTTP 401.*TYPESAFE_API_KEY/)
  expect(unanswered).toContain("1 次调用失败，1 次尚未发出")
})

it("asks each repeat anew, and arms share an equal call", async () => {
  const server = await serve((request) => jevReply(request, { intent: choice(["answer", "event"][request.index % 2]) }))
  const study = studyIn(server.url, [turn("a", 1)], { variants: ["V2-chained", "V2-gold"], limits: { concurrency: 1 } })
  expect((await study.run(["--check"])).code).toBe(1)
  expect(server.requests).toHaveLength(2)
  expect(study.report().arms["candidate/V2-gold"].self_consistency).toBe(0)
})

it("foretells a run's calls and exact requests, with no key and without writing", async () => {
  const server = await serve()
  const study = studyIn(server.url, turns(3, 2))
  const { stdout } = await study.run(["--dry-run"], { TYPESAFE_API_KEY: "" })
  expect(stdout).toMatch(/At most 42 calls, about [\d,]+ input tokens, \$0\.\d+, and \d+ s/)
  expect([server.requests.length, existsSync(study.path("out")), existsSync(study.path(".turnout-cache"))]).toEqual([
    0,
    false,
    false,
  ])

  await study.run()
  const shown = stdout.split("\n").filter((line) => line.startsWith("{"))
  expect(shown).toHaveLength(4)
  expect(server.requests.map(({ text }) => text)).toEqual(expect.arrayContaining(shown))
  expect((await study.run(["--dry-run"])).stdout).toMatch(/^0 calls/m)
})

describe("pays only for what is missing", () => {
  it.each(["SIGINT", "SIGKILL"] as const)("after %s", async (signal) => {
    const server = await serve((request) => (request.index === 5 ? void running.child.kill(signal) : jevReply(request)))
    const study = studyIn(server.url, turns(12, 1), { ...once, limits: { concurrency: 1 } })
    const running = study.startRun()
    expect((await running.exit).code).not.toBe(0)
    if (signal === "SIGINT") expect(study.report()).toMatchObject({ verdict: "blocked" })

    await study.run()
    expect(server.requests).toHaveLength(13)
    expect(study.report().arms["candidate/V0"].n).toBe(12)
  })

  it("after an entry was cut in half, and says so of a newer cache", async () => {
    const server = await serve()
    const study = studyIn(server.url, turns(4, 1), once)
    await study.run()
    const [entry] = study.files(".turnout-cache").filter((file) => file.endsWith(".json"))
    truncateSync(entry, 40)
    await study.run()
    expect(server.requests).toHaveLength(5)

    study.write(entry, '{"format":99}')
    expect((await study.run()).stderr).toContain("a newer turnout wrote this cache")
  })
})

describe("a refused row", () => {
  const firewall = (request) =>
    saidIn(request) === "said c1-1." ? { status: 403, body: `<html>${saidIn(request)}</html>` } : jevReply(request)

  it("fails alone, blames no key, and is all that the next run asks", async () => {
    const server = await serve(firewall)
    const study = studyIn(server.url, turns(5, 1), once)
    const { stdout, stderr } = await study.run()
    expect(stderr).toContain("no answer for c1-1: HTTP 403: a firewall")
    expect(stdout + stderr + study.read("out/report.json")).not.toMatch(/API_KEY|said c/)
    expect(study.report().verdict).toBe("blocked")
    await study.run()
    expect(server.requests.slice(5).map(saidIn)).toEqual(["said c1-1."])
  })

  it("is scored as wrong under count-wrong, offline too", async () => {
    const study = studyIn((await serve(firewall)).url, turns(5, 1), { ...once, on_refusal: "count-wrong" })
    for (const flags of [[], ["--offline"]]) {
      await study.run(flags)
      expect(study.report().arms["candidate/V0"]).toMatchObject({ n: 5, accuracy: { intent: 0.8 } })
    }
  })
})

it.each([
  ["TYPESAFE_API_KEY", () => ({ status: 401, body: { detail: { message: "canary-key" } } })],
  ["calls the request invalid", () => ({ status: 400, body: { detail: { error_type: "api_usage_error" } } })],
  ["jev-1.14.0 answered in place of jev-1.13.0", (request) => jevReply(request, {}, { model: "jev-1.14.0" })],
])("a wrong setting costs one call, and the blocked report says: %s", async (reason, handler) => {
  const server = await serve(handler)
  const study = studyIn(server.url, turns(10, 2))
  expect(await study.run()).toMatchObject({ code: 1, stderr: expect.stringContaining(reason) })
  expect(server.requests).toHaveLength(1)
  expect(study.report().verdict).toBe("blocked")
  expect(study.read("out/report.json")).toContain(reason)
  expect(study.read("out/report.json")).not.toContain("canary")
  expect((await study.run(["--dry-run"])).stdout).toContain("At most 140 calls")
})

it.each([
  ["turns.jsonl:4: turn_id: duplicate", [...turns(3, 1), turn("c1-", 1)], {}],
  ["MY_KEY is not set", turns(3, 1), { incumbent: { backend: "openai", model: "m", api_key_env: "MY_KEY" } }],
  [
    "would replace each row's state",
    turns(3, 1),
    { incumbent: { backend: "openai", model: "m", request: { messages: [] } } },
  ],
  ["can't read gone.txt", turns(3, 1), { incumbent: { backend: "openai", model: "m", prompt: "gone.txt" } }],
  ["can't write turns.jsonl/replies/.gitignore", turns(3, 1), { cache: "turns.jsonl" }],
])("says %j before any call", async (message, rows, settings) => {
  const server = await serve()
  expect(await studyIn(server.url, rows, settings).run()).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  })
  expect(server.requests).toEqual([])
})

it("runs one chat model against another, keeps none of their prose, and warns of labels that a prompt lacks", async () => {
  const server = await serve(({ path }) =>
    path === "/v1/messages"
      ? anthropicReply('{"intent":"answer","answer_class":"yes","dated":0.2,"confidence":0.95}')
      : openAiReply('{"intent":"event","answer_class":"yes","why":"canary"}'),
  )
  const chat = { model: "chat", base_url: server.url, price: { input: 1, output: 5 } }
  const study = studyIn(server.url, turns(2, 2), {
    ...once,
    candidate: { backend: "anthropic", ...chat },
    incumbent: { backend: "openai", ...chat, prompt: "prompt.txt", variants: ["V0", "V1"] },
  })
  study.write("prompt.txt", "Say answer or event, then yes, no or none.")
  const { stdout, stderr } = await study.run([], { ANTHROPIC_API_KEY: "canary-key" })
  expect(stderr).toContain("never names these labels of intent: unclear.")
  expect(stdout).toMatch(/12 calls in \d+ s for \$0\.0048/)
  expect(study.report().arms).toMatchObject({
    "candidate/V0": { accuracy: { intent: 1, answer_class: 1, dated: 1 }, mean_input_tokens: 300 },
    "incumbent/V1": { accuracy: { intent: 0, answer_class: 0 }, high_confidence_error: null },
  })
  expect([...study.files("out"), ...study.files(".turnout-cache")].map(study.read).join()).not.toContain("canary")
})

it("reads a Big5 spreadsheet through columns and encoding, with labels such as __proto__", async () => {
  const server = await serve((request) => jevReply(request, { intent: choice("__proto__") }))
  const study = studyIn(server.url, [], {
    ...once,
    data: "turns.csv",
    encoding: "big5",
    columns: { intent: "Label" },
    questions: { intent: { type: "choice", criteria: { ["__proto__"]: null, constructor: null } } },
    invariants: [],
  })
  study.write(
    "turns.csv",
    Buffer.from("Turn ID;User Message;Label\r\n1;\xa7A\xa6n;__proto__\r\n2;hi;CONSTRUCTOR\r\n", "latin1"),
  )
  await study.run()
  expect(server.requests.map(saidIn)).toEqual(["你好", "hi"])
  expect(study.report().arms["candidate/V0"].accuracy.intent).toBe(0.5)
})

it("studies the router, and stores nothing", async () => {
  const rows = [
    { turn_id: 1, user_message: "[pipeline:security] harden the login", route: "security" },
    { turn_id: 2, user_message: "[pipeline:chat] hello", route: "none" },
    { turn_id: 3, user_message: "[pipeline:fix] a typo", route: "none" },
  ]
  const study = studyIn("", rows, {
    questions: { route: { type: "choice", criteria: { none: null, security: null } } },
    invariants: [],
    candidate: { backend: "router" },
    incumbent: { backend: "router", strategy: "rules" },
  })
  expect((await study.run()).code).toBe(0)
  for (const arm of Object.values(study.report().arms)) expect(arm.accuracy.route).toBe(2 / 3)
  expect(study.files("~/")).toEqual([])
})

it("runs the rectification example, anchor and all", async () => {
  const server = await serve()
  const study = studyIn(server.url, [])
  cpSync(join(projectRoot, "examples/rectification"), study.cwd, { recursive: true })
  expect(await study.run()).toMatchObject({ code: 0, stderr: noWarning })
  const { arms, rows } = study.report()
  expect(Object.keys(arms)).toHaveLength(5)
  expect(arms["candidate/V2-chained"]).toMatchObject({ n: 38, self_consistency: 1 })
  expect(rows.filter(({ source }) => source === "anchor")).toHaveLength(15)
  // The rows say so themselves. In the study file, it would also mark the gold that a person's file brings.
  expect(study.report().meta.rows.by_gold_source).toEqual({ model: 38 })
  expect(study.read("study.yaml")).not.toMatch(/^labels:/m)
})

it("init writes a study in which the previous turn helps, and replaces no file of the user's", async () => {
  const box = sandbox()
  await box.turnout(["study", "init", "my study"])
  expect(await box.turnout(["study", "run", "my study/study.yaml"])).toMatchObject({ code: 0 })
  const { verdict, arms } = JSON.parse(box.read("my study/report/report.json"))
  expect(verdict).toBe("insufficient-data")
  expect(arms["candidate/V2-chained"].accuracy.intent).toBeGreaterThan(arms["candidate/V0"].accuracy.intent + 0.1)

  box.write("my study/turns.jsonl", "mine")
  expect((await box.turnout(["study", "init", "my study"])).stderr).toContain("turns.jsonl: already exists")
  expect(box.read("my study/turns.jsonl")).toBe("mine")
})

it("keeps a finished report that an offline run on the wrong address would replace", async () => {
  const server = await serve()
  const study = studyIn(server.url, turns(2, 2), { repeats: 1 })
  await study.run()
  expect((await study.run(["--offline"])).stderr).toBe("")
  const finished = study.read("out/report.json")
  const { stderr } = await study.run(["--offline"], { TYPESAFE_BASE_URL: `${server.url}/other` })
  expect(stderr).toContain("out keeps its earlier report")
  expect(study.read("out/report.json")).toBe(finished)
})
