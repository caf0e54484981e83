import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/TestClock"
import {
  type ContextEvent,
  type HookAnswer,
  type HostId,
  PathsLayers,
  PipelineController,
  type PromptEvent,
  RouterLayers,
  RouterSettingsLayers,
  type SessionId,
  SessionStore,
  type Settings,
  type StopEvent,
} from "../../src/effect.js"

/** The whole router over memory. */
export const layerRouter = (settings: Partial<Settings> = {}) =>
  Layer.provide(RouterLayers.layerMemory(), [
    RouterSettingsLayers.layer({ strategy: "main-agent", ...settings }),
    PathsLayers.layerEnvironment,
  ])

/** One host session, driven through the controller. */
export const conversation = (host: HostId = "codex", id = "one") =>
  Effect.gen(function* () {
    const controller = yield* PipelineController
    const sessionId = id as SessionId
    const session = (yield* SessionStore).read(sessionId)
    return {
      sessionId,
      session,
      status: Effect.map(session, ({ state }) => state.status),
      type: (prompt: string, more: Partial<PromptEvent> = {}) =>
        Effect.zipRight(TestClock.adjust(1), controller.classify({ host, sessionId, prompt, ...more })),
      reply: (reply: string, more: Partial<StopEvent> = {}) => controller.stop({ host, sessionId, reply, ...more }),
      context: (change: ContextEvent["change"]) => controller.recap({ host, sessionId, change }),
    }
  })

export const textOf = ({ output }: HookAnswer) => output?.systemMessage ?? ""

/** The stage that an answer asks the agent to report. */
export const stageOf = (answer: HookAnswer) => /\[turnout: (\w+) fail\]/.exec(textOf(answer))?.[1]
