import { readFileSync } from "node:fs"
import { join } from "node:path"
import * as Either from "effect/Either"
import { expect, it } from "vitest"
import { readReply } from "../../../src/domain/classifier/jev/readReply.js"
import { statusError } from "../../../src/domain/classifier/remote/statusError.js"
import { jevReply } from "../../support/modelServer.js"
import { serve } from "../../support/serving.js"
import { studyIn } from "../../support/study.js"

const read = (name: string) =>
  readFileSync(join(process.env.TURNOUT_TEST_SHARED ?? "../shared", "data/jev", name), "utf8")

it.each([
  { set: "banking77", accuracy: 0.782, ece: 0.0962, tokens: 844_071, confidentError: 33 / 334, recall: 21 / 109 },
  { set: "clinc150", accuracy: 0.914, ece: 0.0349, tokens: 1_243_934, confidentError: 11 / 408, recall: 8 / 43 },
])("$set gives its published figures live, offline and from the report", async (published) => {
  const recorded = read(`${published.set}-jev.jsonl`)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
  const server = await serve((request) => {
    const { choice, confidence, p_top, input_tokens } = recorded[Number(request.body.state.user_message)]
    const intent = { type: "choice", choice, confidence, probabilities: { [choice]: p_top } }
    return jevReply(request, { intent }, { usage: { input_tokens, output_tokens: null } })
  })
  const criteria = Object.fromEntries(
    recorded.flatMap(({ gold, choice }) => [
      [gold, null],
      [choice, null],
    ]),
  )
  const rows = recorded.map(({ id, gold }, index) => ({ turn_id: id, user_message: String(index), intent: gold }))
  const study = studyIn(server.url, rows, {
    questions: { intent: { type: "choice", criteria } },
    invariants: [],
    repeats: 1,
  })

  const expectPublished = (folder: string) => {
    const arm = study.report(folder).arms["candidate/V0"]
    expect(arm).toMatchObject({
      n: 500,
      accuracy: { intent: published.accuracy },
      high_confidence_error: published.confidentError,
      low_confidence_recall: published.recall,
    })
    expect(arm.ece).toBeCloseTo(published.ece, 4)
    expect(Math.round(arm.mean_input_tokens * 500)).toBe(published.tokens)
  }

  await study.run()
  expectPublished("out")
  await server.close()
  study.write("out/report.json", "")
  await study.run(["--offline"], { TYPESAFE_API_KEY: "" })
  expectPublished("out")
  await study.turnout(["study", "report", "out/report.json", "--out", "again"])
  expectPublished("again")
})

it("reads a reply of the live service", () => {
  const { questions } = JSON.parse(read("raw/request-for-200.json"))
  expect(Either.merge(readReply(questions)(JSON.parse(read("raw/200-three-kinds.json"))))).toMatchObject({
    answers: { billing: { noul: 0.99 }, tone: { choice: "angry" }, urgency: { score: 1.9, confidence: 0.85 } },
    usage: { input_tokens: 407 },
  })
})

it.each([
  ["400-invalid", "invalid"],
  ["401-bad-key", "unauthorized"],
  ["404", "not-found"],
  ["422-no-questions", "invalid"],
])("takes the live service's %s as %s", (name, fault) => {
  const rejection = { status: Number.parseInt(name, 10), headers: {}, body: read(`raw/${name}.json`), isJson: true }
  expect(statusError(rejection, "KEY", 0).fault).toBe(fault)
})
