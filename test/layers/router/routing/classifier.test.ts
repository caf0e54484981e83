import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { Candidate } from "../../../../src/domain/router/model/Guess.js"
import type { Settings } from "../../../../src/domain/router/routing/Settings.js"
import { ClassifierLayers, FaultLogLayers, RouterSettingsLayers, StatsStoreLayers } from "../../../../src/effect.js"
import { ModelDamaged, RouteModel } from "../../../../src/services/router/model/RouteModel.js"
import { Classifier } from "../../../../src/services/router/routing/Classifier.js"
import { RemoteClassifier, RemoteFailed } from "../../../../src/services/router/routing/RemoteClassifier.js"

interface World {
  readonly settings?: Partial<Settings>
  readonly guess?: Candidate | "damaged"
  readonly pick?: Candidate | "down"
}

const remote = { remote: { backend: "jev" } } as const

/** A model or a remote layer that the world leaves out dies when it is asked. */
const decide = (layer, prompt: string, { settings = {}, guess, pick }: World = {}) => {
  const guessed =
    guess === "damaged" ? new ModelDamaged({ path: "m", problem: "cut" }) : Effect.succeed({ ...guess, ranking: [] })
  const picked = pick === "down" ? new RemoteFailed({ backend: "jev", reason: "down" }) : Effect.succeed(pick)
  const services = Layer.mergeAll(
    Layer.mock(RouteModel, guess ? { guess: () => guessed } : {}),
    Layer.mock(RemoteClassifier, pick ? { pick: () => picked } : {}),
    RouterSettingsLayers.layer(settings),
    StatsStoreLayers.layerMemory(),
    FaultLogLayers.layerMemory,
  )
  return Effect.flatMap(Classifier, (classifier) => classifier.classify({ prompt })).pipe(
    Effect.provide(Layer.provide(layer, services)),
    Effect.map(({ source, pipeline }) => `${source} ${pipeline}`),
  )
}

const holds = (layer) => (row: World & { prompt?: string; expected: string }) =>
  Effect.map(decide(layer, row.prompt ?? "看看這個檔案", row), (found) => expect(found).toBe(row.expected))

describe.each(["layerCascade", "layerRules", "layerMainAgent"])("%s", (name) => {
  it.effect.each([
    { prompt: "[pipeline:security] what is this?", expected: "explicit security" },
    { prompt: "<task-notification>fix the bug</task-notification>", expected: "system chat" },
  ])("settles $prompt before it asks anything", holds(ClassifierLayers[name]))
})

describe("the cascade layer", () => {
  const unsure = { pipeline: "fix", confidence: 0.87 } as const
  it.effect.each([
    { when: "sure of a light pipeline", guess: { pipeline: "fix", confidence: 0.88 }, expected: "model fix" },
    { when: "sure of a heavy one", guess: { pipeline: "full", confidence: 1 }, expected: "main-agent full" },
    { when: "unsure", guess: unsure, expected: "main-agent fix" },
    {
      when: "over a fixed threshold",
      guess: unsure,
      settings: { thresholds: { cascade: 0.8 } },
      expected: "model fix",
    },
    { when: "damaged", guess: "damaged", expected: "main-agent chat" },
    {
      when: "unsure, beside a sure remote",
      guess: unsure,
      settings: remote,
      pick: { pipeline: "full", confidence: 0.5 },
      expected: "llm full",
    },
    {
      when: "as unsure as the remote",
      guess: unsure,
      settings: remote,
      pick: { pipeline: "full", confidence: 0.4 },
      expected: "main-agent fix",
    },
    { when: "unsure, with the remote down", guess: unsure, settings: remote, pick: "down", expected: "main-agent fix" },
  ])("with a model that is $when gives $expected", holds(ClassifierLayers.layerCascade))
})

describe("the rules layer", () => {
  it.effect.each([
    { when: "a strong rule", prompt: "fix the crash", settings: remote, expected: "regex quick-dev" },
    { when: "a weak rule", expected: "pending-llm chat" },
    {
      when: "a weak rule and a remote",
      settings: remote,
      pick: { pipeline: "review-only", confidence: 0.9 },
      expected: "llm review-only",
    },
    { when: "a weak rule and a low threshold", settings: { thresholds: { rules: 0.5 } }, expected: "regex chat" },
  ])("with $when gives $expected", holds(ClassifierLayers.layerRules))
})

describe("the main-agent layer", () => {
  it.effect.each([{ prompt: "fix the crash", settings: remote, expected: "main-agent quick-dev" }])(
    "asks the agent, with the rules' guess, and never the remote",
    holds(ClassifierLayers.layerMainAgent),
  )
})
