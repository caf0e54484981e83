import * as Effect from "effect/Effect"
import type { StoreError } from "../../../domain/base/files/StoreError.js"
import { hosts } from "../../../domain/router/hosts/Host.js"
import { allStages } from "../../../domain/router/pipeline/Run.js"
import type { RunRecord } from "../../../domain/router/pipeline/Session.js"
import { sessionIdOf } from "../../../domain/router/pipeline/SessionId.js"
import { statusLine } from "../../../domain/router/pipeline/statusLine.js"
import { recordText } from "../../../domain/router/pipeline/wording/recordText.js"
import * as RouterLayers from "../../../layers/router/router.js"
import {
  enclosingSession,
  type Found,
  isRunning,
  storedSessions,
} from "../../../services/router/pipeline/findSessions.js"
import { PipelineController } from "../../../services/router/pipeline/PipelineController.js"
import { SessionStore } from "../../../services/router/pipeline/SessionStore.js"
import { say, warn } from "../../output.js"
import { UsageError } from "../../UsageError.js"
import { statusLineOf } from "./line.js"

type Handler = Effect.Effect<void, StoreError | UsageError>

const noneRunning = "No pipeline is running."

/** The session that was named or that we run in; else every one, of which those with a pipeline running are current. */
const chosen = (
  named: string | undefined,
  all = false,
): Effect.Effect<
  { readonly current: ReadonlyArray<Found>; readonly found: ReadonlyArray<Found> },
  StoreError | UsageError,
  SessionStore
> =>
  Effect.gen(function* () {
    const store = yield* SessionStore
    const id = named === undefined ? enclosingSession(process.env) : sessionIdOf(named)
    if (id !== undefined && !all && (yield* store.ids).includes(id)) {
      const found = [{ id, session: yield* store.read(id) }]
      return { current: found, found }
    }
    if (named !== undefined)
      return yield* new UsageError({ message: `no session has the id "${named}". See turnout status` })
    const { found, unreadable } = yield* storedSessions
    for (const { message } of unreadable) yield* warn(message)
    return id === undefined || all ? { current: found.filter(isRunning), found } : { current: [], found: [] }
  })

const textOf = ({ id, session: { state, host, cwd } }: Found): string =>
  `${statusLine(state) || noneRunning}\n  ${[state.status, `session ${id}`, host && hosts[host].name, cwd].filter(Boolean).join(" · ")}`

/** The closing line of the last run, in this folder if there was one. */
const lastRunText = (found: ReadonlyArray<Found>): string | undefined => {
  const ended = found.map(({ session }) => session).filter(({ lastRun }) => lastRun !== undefined)
  const record = (ended.find(({ cwd }) => cwd === process.cwd()) ?? ended[0])?.lastRun
  return record && `Last run: ${recordText(record, "en")}`
}

const recordJson = (record: RunRecord): object => ({
  pipeline: record.run.pipeline,
  outcome: record.outcome,
  files: record.files,
  rounds: record.run.round,
  checks: record.run.proofs ?? {},
  summary: recordText(record, "en"),
})

const jsonOf = ({ id, session: { state, host, cwd, lastRun } }: Found): object => ({
  session_id: id,
  host,
  cwd,
  state: state.status,
  ...("run" in state && {
    pipeline: state.run.pipeline,
    stage: state.run.stage,
    stages: allStages(state.run),
    round: state.run.round,
  }),
  ...("outcome" in state && { outcome: state.outcome }),
  last_run: lastRun && recordJson(lastRun),
})

export const status = (options: {
  readonly session: string | undefined
  readonly line: boolean
  readonly json: boolean
}): Handler =>
  Effect.gen(function* () {
    if (options.line) return yield* say(yield* statusLineOf(options.session))
    const { current, found } = yield* chosen(options.session)
    if (options.json) return yield* say(JSON.stringify(current.map(jsonOf)))
    yield* say([current.map(textOf).join("\n") || noneRunning, lastRunText(found)].filter(Boolean).join("\n"))
  }).pipe(Effect.provide(RouterLayers.layerFiles()))

export const cancel = (options: { readonly session: string | undefined; readonly all: boolean }): Handler =>
  Effect.gen(function* () {
    const { current: found } = yield* chosen(options.session, options.all)
    const here = found.filter(({ session }) => session.cwd === process.cwd())
    const targets = options.all || here.length !== 1 ? found : here
    if (targets.length === 0) return yield* say(noneRunning)
    if (targets.length > 1 && !options.all) {
      const message = `${targets.length} pipelines are running. Name one with --session ID, or give --all\n${targets.map(textOf).join("\n")}`
      return yield* new UsageError({ message })
    }
    const controller = yield* PipelineController
    for (const { id, session } of targets) {
      yield* controller.cancel(id)
      yield* say(
        `Cancelled ${session.state.status === "ACTIVE" ? `${session.state.run.pipeline} in ` : ""}session ${id}.`,
      )
    }
    yield* say("Routing rests there until the next tag; [pipeline:chat] resumes it.")
  }).pipe(Effect.provide(RouterLayers.layerFiles()))
