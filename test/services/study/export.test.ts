/** The exported classifier is the one that was measured: the same requests, and the same answers. */

import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Hash from "effect/Hash"
import * as Layer from "effect/Layer"
import * as Stream from "effect/Stream"
import { vi } from "vitest"
import { loadClassifier } from "../../../src/index.js"
import { layerHttp } from "../../../src/layers/classifier/httpClient.js"
import * as ExportedClassifierLayers from "../../../src/layers/study/exportedClassifier.js"
import * as ExportStoreLayers from "../../../src/layers/study/exportStore.js"
import * as RemoteAnswersLayers from "../../../src/layers/study/remoteAnswers.js"
import { classifyRows } from "../../../src/services/study/export/classifyRows.js"
import { ExportStore } from "../../../src/services/study/export/ExportStore.js"
import { exportStudy } from "../../../src/services/study/export/exportStudy.js"
import { memoryStudy } from "../../support/memoryStudy.js"
import { choice, jevReply, noul, openAiReply } from "../../support/modelServer.js"
import { sandbox } from "../../support/sandbox.js"
import { serve } from "../../support/serving.js"
import { studyOf, turns } from "../../support/study.js"

const intents = ["answer", "event", "unclear"]
const openings = ["it was in spring", "我搬家了", "hmm"]

/** Only a case's first turn says what the case is about. */
const conversations = (cases: number) =>
  turns(cases, 3, (index) => {
    const kind = Math.floor(index / 3) % 3
    const user_message = [`${openings[kind]} canary${index}`, "yes", "go on"][index % 3]
    return { user_message, intent: intents[kind], answer_class: kind === 0 ? "yes" : "none", dated: index % 2 === 0 }
  })
const rows = conversations(6)

/** Answers turn on the whole request, so that any difference in one shows in its answer and in the next request. */
const byHash = (request) => {
  const hash = Math.abs(Hash.string(request.text))
  const [intent, confidence, continues] = [intents[hash % 3], (hash % 101) / 100, (hash >> 3) % 2]
  if (request.path === "/ours") {
    return { body: { intent, confidence, answer_class: "yes", continues_previous_turn: continues } }
  }
  return request.path === "/v1/systemone"
    ? jevReply(request, { intent: choice(intent, confidence), continues_previous_turn: noul(continues) })
    : openAiReply(
        JSON.stringify({ intent, confidence, answer_class: "yes", dated: 0.2, continues_previous_turn: continues }),
      )
}

/** Runs a study in memory, and exports it to a real file. */
const measured = async (settings: object, more: object = {}) => {
  const files = { "turns.jsonl": rows, "train.jsonl": conversations(30), "prompt.txt": "Say which.", ...more }
  const { run, records, layer } = memoryStudy(files)
  const all = { repeats: 1, ...settings }
  const live = Layer.provide(RemoteAnswersLayers.layerLive, layerHttp)
  const report = await Effect.runPromise(Effect.provide(run(all), live))
  const box = sandbox()
  const file = box.path("it.turnout")
  const exportWith = (changed: object = {}) =>
    Effect.flatMap(exportStudy(studyOf({ ...all, ...changed }), "out"), (exported) =>
      Effect.flatMap(ExportStore, (store) => store.write(file, exported)),
    ).pipe(Effect.provide([layer, ExportStoreLayers.layerFiles]))
  await Effect.runPromise(exportWith())
  const batch = (table: ReadonlyArray<object>) =>
    classifyRows("rows", undefined).pipe(
      Stream.either,
      Stream.runCollect,
      Effect.map((all) => [...all].map((one) => one.right?.result.right ?? one.right?.result.left ?? one.left)),
      Effect.provide([memoryStudy({ rows: table }).layer, ExportedClassifierLayers.layerFile(file)]),
      Effect.runPromise,
    )
  const answers = records.get("out").rows.map(({ arms }) => arms[report.meta.gated_arm][0].answers)
  return { ...box, file, files, report, answers, batch, exportWith }
}

/** Goes through the conversations as a program in production would. */
const converse = async (file: string) => {
  const classifier = await loadClassifier(file)
  const results = []
  for (const [index, { user_message }] of rows.entries()) {
    const before = index % 3 > 0 && { previous_turn: rows[index - 1], previous_decision: results.at(-1) }
    results.push(await classifier.classify({ user_message, ...before }))
  }
  await classifier.close()
  return results
}

const answersIn = (results) => results.map(({ answers }) => answers)
const chat = { backend: "openai", model: "chat-1", request: { temperature: 0.3 } }

const service = {
  backend: "http",
  // biome-ignore lint/suspicious/noTemplateCurlyInString: a study file's own way to name a variable
  headers: { Authorization: "Bearer ${OUR_TOKEN}" },
  body: { text: "{{user_message}}", turn: "{{previous_turn}}", before: "{{previous_decision.intent}}" },
}

describe.each(["V0", "V1", "V2-chained"])("in %s", (variant) => {
  it.each([
    { name: "Jev", candidate: { backend: "jev" } },
    { name: "a chat model", candidate: chat },
    { name: "a chat model with its own prompt", candidate: { ...chat, prompt: "prompt.txt" } },
    { name: "the team's service", candidate: service },
  ])("$name is sent the study's requests, and gives its answers", async ({ candidate }) => {
    const server = await serve(byHash)
    vi.stubEnv("OUR_TOKEN", "canary-key")
    const address = candidate === service ? { url: `${server.url}/ours` } : { base_url: server.url }
    const study = await measured({ candidate: { ...candidate, ...address }, variants: [variant] })
    const sent = () =>
      server.requests
        .splice(0)
        .map(({ path, headers, text }) => `${path} ${headers.authorization} ${text}`)
        .sort()
    const inStudy = sent()
    expect(inStudy).toHaveLength(rows.length)

    expect(answersIn(await converse(study.file))).toEqual(study.answers)
    expect(sent()).toEqual(inStudy)
    expect(answersIn(await study.batch(rows))).toEqual(study.answers)
    expect(sent()).toEqual(inStudy)

    expect(study.answers.some(({ answer_class }) => answer_class.replaced)).toBe(true)
    expect(study.answers.some(({ intent }) => intent.replaced)).toBe(variant === "V2-chained")
    expect(study.read(study.file)).not.toContain("canary")
  })

  it("a local model gives the study's answers", async () => {
    const study = await measured({ candidate: { backend: "local", train: "train.jsonl" }, variants: [variant] })
    expect(answersIn(await converse(study.file))).toEqual(study.answers)
    expect(answersIn(await study.batch(rows))).toEqual(study.answers)
  })
})

const scripted = async (handler, settings = {}, files = {}) => {
  const server = await serve(handler)
  const study = await measured({ candidate: { backend: "jev", base_url: server.url }, ...settings }, files)
  return { ...study, server, classifier: await loadClassifier(study.file) }
}

describe("an answer is accepted", () => {
  const statedConfidence = (request) => {
    const confidence = Number(request.body.state.user_message)
    return jevReply(request, { intent: choice(confidence < 0.8 ? "event" : "answer", confidence) })
  }
  const rowsOf = (count: number) => ({
    "turns.jsonl": turns(count, 1, (index) => ({ user_message: index % 5 === 0 ? "0.3" : "0.9" })),
  })
  const accepted = (classifier, confidences) =>
    Promise.all(confidences.map(async (user_message) => (await classifier.classify({ user_message })).accepted))

  it("from the report's safe cut-off", async () => {
    const { classifier, report } = await scripted(statedConfidence, {}, rowsOf(300))
    const { cutoff } = report.arms["candidate/V0"].advice
    expect(classifier.study).toMatchObject({ cutoff, verdict: report.verdict, rows: 300, accuracy: 0.8 })
    expect(await accepted(classifier, [cutoff - 0.001, cutoff, 1])).toEqual([false, true, true])
  })

  it("never, where no cut-off was shown safe", async () => {
    const { classifier } = await scripted(statedConfidence, {}, rowsOf(5))
    expect(await accepted(classifier, [1])).toEqual([false])
  })
})

it("rejects a state that it can't read, and an answer from another model than the measured one", async () => {
  const deployed = { model: "jev-1.13.0" }
  const { classifier, server } = await scripted(
    (request) => jevReply(request, { continues_previous_turn: noul(1) }, deployed),
    { state: ["user_message", "created_at"], variants: ["V2-chained"] },
  )
  const user_message = "yes"
  for (const [state, field] of [
    ["yes", "user_message"],
    [{ text: "yes" }, "user_message"],
    [{ user_message, createdAt: "" }, "created_at"],
    [{ user_message, previous_turn: "hello" }, "previous_turn"],
    [{ user_message, previous_decision: { intent: "other" } }, "previous_decision"],
    [{ user_message, previous_decision: "event" }, "previous_decision"],
  ]) {
    await expect(classifier.classify(state)).rejects.toMatchObject({ _tag: "InputError", field })
  }
  const carried = await classifier.classify({ user_message, previous_decision: { intent: "Event" } })
  expect(carried).toMatchObject({ label: "event", confidence: null, accepted: false })
  expect(server.requests.at(-1).body.state.previous_decision).toEqual({ intent: "event", answer_class: null })

  deployed.model = "jev-2.0.0"
  await expect(classifier.classify({ user_message })).rejects.toMatchObject({ _tag: "CallError", fault: "not-found" })
})

it("a batch goes on after a failed row, and gives the rows before a failure that ends it", async () => {
  const statuses = {
    refused: { status: 403, body: "<html></html>" },
    odd: { body: {} },
    broke: { status: 402, body: {} },
  }
  const { batch } = await scripted((request) => statuses[request.body.state.user_message] ?? jevReply(request), {
    variants: ["V1"],
  })
  const told = (results) => results.map((one) => one.label ?? one.fault ?? `${one.field} on line ${one.line}`)
  const messages = ["a", "refused", "odd", "b", "broke", "c"].map((user_message) => ({ user_message }))
  expect(told(await batch(messages))).toEqual(["answer", "refused", "malformed", "answer", "unauthorized"])
  expect(told(await batch([rows[1], rows[3], rows[0]]))).toEqual(["answer", "answer", "created_at on line 3"])
})

it("refuses to export what the report doesn't describe, or what would hold a key", async () => {
  const { exportWith, files, server } = await scripted(byHash, { variants: ["V0"] })
  const refusal = (changed?: object) => Effect.runPromise(Effect.flip(exportWith(changed)))
  expect(await refusal({ invariants: [] })).toMatchObject({
    file: "study.yaml",
    problem: expect.stringContaining("changed"),
  })
  for (const candidate of [
    { backend: "column", column: "logged" },
    { backend: "router" },
    { backend: "command", run: ["predict"] },
    { backend: "http", url: server.url, headers: { "x-functions-key": "secret" } },
    { backend: "http", url: server.url, body: { text: "{{user_message}}", api_key: "secret" } },
    { backend: "jev", base_url: `${server.url}?api-version=1&api_key=secret` },
  ]) {
    expect(await refusal({ candidate })).toMatchObject({ field: "candidate" })
  }
  files["turns.jsonl"] = rows.slice(1)
  expect(await refusal()).toMatchObject({ file: "turns.jsonl", problem: expect.stringContaining("changed") })
})

it("opens a file whose line ends changed, and names what is wrong with any other", async () => {
  const { read, write, file, exportWith } = await measured({ candidate: { backend: "local" }, variants: ["V0"] })
  const text = read(file)
  await loadClassifier(write("crlf", `\ufeff${text.replaceAll("\n", "\r\n")}`))
  for (const [content, message] of [
    ["", "is not a classifier"],
    ["data: turns.jsonl", "is not a classifier"],
    [text.slice(0, -50), "is damaged"],
    [text.replace(/"cutoff": .*/, '"cutoff": 0.01'), "is damaged"],
    [text.replace(/(?<="weights": ".{100})./, (was) => (was === "A" ? "B" : "A")), "is damaged"],
    [text.replace('"format": 1', '"format": 2'), "from a newer turnout"],
  ]) {
    await expect(loadClassifier(write("bad", content))).rejects.toThrow(message)
  }
  await expect(loadClassifier(`${file}.gone`)).rejects.toMatchObject({ code: "ENOENT" })

  write(file, "the user's own")
  await expect(Effect.runPromise(exportWith())).rejects.toThrow("is not an exported classifier")
  expect(read(file)).toBe("the user's own")
})
