import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { layerHttp } from "../../../src/layers/classifier/httpClient.js"
import * as ReplyCacheLayers from "../../../src/layers/classifier/replyCache.js"
import * as RemoteAnswersLayers from "../../../src/layers/study/remoteAnswers.js"
import { memoryStudy } from "../../support/memoryStudy.js"
import { choice, jevReply } from "../../support/modelServer.js"
import { serving } from "../../support/serving.js"
import { turns } from "../../support/study.js"

const live = Effect.provide(Layer.provide(RemoteAnswersLayers.layerCaching(), layerHttp))
const offline = Effect.provide(RemoteAnswersLayers.layerReplaying())
const withCache = Effect.provide(ReplyCacheLayers.layerMemory)

const settingsFor = (url: string) => ({
  candidate: { backend: "jev", base_url: url },
  incumbent: { backend: "column", column: "logged" },
  repeats: 1,
})
const rows = turns(4, 3, () => ({ logged: "unclear" }))

it.scopedLive("a whole study runs on memory layers, and the replaying Jev client gives it the same rows", () =>
  Effect.gen(function* () {
    const server = yield* serving((request) =>
      jevReply(request, { intent: choice(request.body.state.previous_turn ? "answer" : "event") }),
    )
    const { run, records } = memoryStudy({ "turns.jsonl": rows })
    const first = yield* live(run(settingsFor(server.url)))
    const paidFor = records.get("out").rows
    yield* Effect.promise(server.close)

    const replayed = yield* offline(run(settingsFor(server.url)))
    expect(records.get("out").rows).toEqual(paidFor)
    expect(replayed.verdict).toBe(first.verdict)
    expect(replayed.arms).toMatchObject({
      "candidate/V0": { n: 12, accuracy: { intent: 0 } },
      "candidate/V2-chained": { n: 12, accuracy: { intent: 8 / 12 } },
    })
  }).pipe(withCache),
)

it.effect("replaying an empty cache leaves every row waiting, and the verdict blocked", () =>
  Effect.gen(function* () {
    const { run, records } = memoryStudy({ "turns.jsonl": rows })
    expect((yield* offline(run(settingsFor("http://127.0.0.1:1")))).verdict).toBe("blocked")
    expect(records.get("out").rows.map(({ arms }) => arms["candidate/V0"][0].status)).toEqual(rows.map(() => "waiting"))
  }).pipe(withCache),
)
