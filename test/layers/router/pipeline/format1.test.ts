/** The sessions, stats and config under `fixtures/format1/router` are as the first release left them. */
import { cpSync } from "node:fs"
import { join } from "node:path"
import { expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import {
  ClassifierLayers,
  FaultLog,
  FaultLogLayers,
  Paths,
  PipelineControllerLayers,
  RemoteClassifierLayers,
  RouterSettings,
  RouterSettingsLayers,
  SessionStore,
  SessionStoreLayers,
  StatsStoreLayers,
} from "../../../../src/effect.js"
import { foldersIn } from "../../../../src/layers/router/folders.js"
import { conversation, report, stageOf, stats, textOf } from "../../../support/conversation.js"
import { projectRoot, sandbox } from "../../../support/sandbox.js"

const layerUpgraded = Layer.suspend(() => {
  const box = sandbox()
  for (const name of ["turnout", "claude"])
    cpSync(join(projectRoot, "test/fixtures/format1/router", name), box.path(`~/.${name}`), { recursive: true })
  return PipelineControllerLayers.layer.pipe(
    Layer.provide(ClassifierLayers.layerRules),
    Layer.provideMerge(
      Layer.mergeAll(SessionStoreLayers.layerFile, StatsStoreLayers.layerFile, RemoteClassifierLayers.layerHttp),
    ),
    Layer.provideMerge(
      Layer.merge(FaultLogLayers.layerFile, RouterSettingsLayers.layerFiles({ cwd: box.cwd, environment: {} })),
    ),
    Layer.provide(Layer.succeed(Paths, foldersIn(box.env))),
  )
})

it.effect("a pipeline goes on where it stood, under the same config, and the stats count on", () =>
  Effect.gen(function* () {
    const [running, complete, cancelled] = yield* Effect.forEach(["running", "complete", "cancelled"] as const, (id) =>
      conversation("codex", id),
    )
    expect([yield* complete.status, yield* cancelled.status]).toEqual(["COMPLETE", "CANCELLED"])
    expect(yield* (yield* SessionStore).turn(running.sessionId)).toEqual(
      Option.some({ user_message: "mend the total", assistant_message: "Mended." }),
    )

    expect(textOf(yield* running.reply(report("REVIEW pass")))).toContain("TEST: Run `make check`.")
    expect((yield* running.reply(report("TEST pass"))).notice).toContain("REVIEW passed in round 2")
    expect(stageOf(yield* complete.type("fix the crash"))).toBe("DEV")

    expect((yield* stats("own")).pipelines).toMatchObject({
      fix: { started: 1, finished: 1 },
      "quick-dev": { started: 2, finished: 1 },
    })
    expect((yield* stats("rules")).recentWindow).toHaveLength(3)
    expect([(yield* RouterSettings).problems, yield* (yield* FaultLog).recent]).toEqual([[], []])
  }).pipe(Effect.provide(layerUpgraded)),
)
