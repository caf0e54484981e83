import { it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/TestClock"
import {
  type ContextEvent,
  type HookAnswer,
  type HostId,
  PathsLayers,
  PipelineController,
  PipelineControllerLayers,
  type PromptEvent,
  RouterLayers,
  RouterSettingsLayers,
  type SessionId,
  SessionStore,
  type Settings,
  StatsStore,
  type StopEvent,
} from "../../src/effect.js"
import * as WorkingTreeLayers from "../../src/layers/router/check/workingTreeMemory.js"
import type { WorkingTree } from "../../src/services/router/check/WorkingTree.js"

/** The whole router over memory, in a project with the given files. With none, it has no test command. */
export const layerRouter = (settings: Partial<Settings> = {}, files?: ReadonlyMap<string, string>) =>
  Layer.effect(PipelineController, PipelineControllerLayers.make).pipe(
    Layer.provideMerge(RouterLayers.layerMemory()),

    Layer.provideMerge(WorkingTreeLayers.layerMemory(files)),
    Layer.provide([RouterSettingsLayers.layer({ strategy: "main-agent", ...settings }), PathsLayers.layerEnvironment]),
  )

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
      /** Edits each of the files by that many lines. */
      edit: (lines: number, ...paths: Array<string>) =>
        controller.handle({
          _tag: "Edit",
          host,
          sessionId,
          cwd: "/project",
          files: paths.map((path) => ({ path, lines })),
        }),
      subagent: (agent: string, reply: string) =>
        controller.handle({ _tag: "Subagent", host, sessionId, agent, reply }),
      end: (reason: "cleared" | "closed") => controller.handle({ _tag: "End", host, sessionId, reason }),
      context: (change: ContextEvent["change"], more: Partial<ContextEvent> = {}) =>
        controller.recap({ host, sessionId, change, ...more }),
    }
  })

export type Talk = Effect.Effect.Success<ReturnType<typeof conversation>>

/** A test of one conversation. `files` are the project's, and the test may change them. */
export const test = (
  name: string,
  play: (talk: Talk, files: Map<string, string>) => Effect.Effect<void, unknown, RouterLayers.Router | WorkingTree>,
  { host, files, ...settings }: Partial<Settings> & { host?: HostId; files?: Record<string, string> } = {},
) =>
  it.effect(name, () => {
    const project = new Map(Object.entries(files ?? {}))
    return Effect.flatMap(conversation(host), (talk) => play(talk, project)).pipe(
      Effect.provide(layerRouter(settings, project)),
    )
  })

export const stats = (file: "rules" | "own") => Effect.flatMap(StatsStore, (store) => store.read(file))

export const textOf = ({ output }: HookAnswer) => output?.systemMessage ?? ""

/** The stage that an answer is about. */
export const stageOf = (answer: HookAnswer) => /([\w-]+) ●/.exec(textOf(answer))?.[1]

/** A reply that ends with report lines. */
export const report = (...lines: Array<string>) => `Done.\n${lines.map((line) => `[turnout: ${line}]`).join("\n")}`
