/** Carries the pure state machine's steps out: saves the session, counts, and only then speaks. */
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { constUndefined, constVoid } from "effect/Function"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { enter, type StatsFile, touches } from "../../../domain/router/counters/Stats.js"
import {
  type ContextEvent,
  type HookAnswer,
  noAnswer,
  type PromptEvent,
  type StopEvent,
} from "../../../domain/router/hosts/HookEvent.js"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import { onContext } from "../../../domain/router/pipeline/onContext.js"
import { onPrompt, type Prompted } from "../../../domain/router/pipeline/onPrompt.js"
import { onStop } from "../../../domain/router/pipeline/onStop.js"
import { turnClosedBy, turnOpenedBy } from "../../../domain/router/pipeline/previousTurn.js"
import { newSession, type Session, takesPrompts } from "../../../domain/router/pipeline/Session.js"
import type { SessionId } from "../../../domain/router/pipeline/SessionId.js"
import { cancel, stay, type Transition } from "../../../domain/router/pipeline/Transition.js"
import { instructionText } from "../../../domain/router/pipeline/wording/instructionText.js"
import { noticeText } from "../../../domain/router/pipeline/wording/noticeText.js"
import { isSlashCommand, screen } from "../../../domain/router/routing/screen.js"
import { withoutTags } from "../../../domain/router/routing/tag.js"
import type { Turn } from "../../../domain/tables/Turn.js"
import { FaultLog, orLogged } from "../../../services/router/FaultLog.js"
import { PipelineController } from "../../../services/router/pipeline/PipelineController.js"
import { SessionStore } from "../../../services/router/pipeline/SessionStore.js"
import { Classifier } from "../../../services/router/routing/Classifier.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { StatsStore } from "../../../services/router/StatsStore.js"

const statsFiles: ReadonlyArray<StatsFile> = ["rules", "own"]

/** With no state to keep, the agent still gets its table or first stage. Nothing else would be true to say. */
const unsaved = (step: Transition): Transition | undefined => (step.instruction === undefined ? undefined : step)

export const make: Effect.Effect<
  PipelineController["Type"],
  never,
  Classifier | SessionStore | StatsStore | RouterSettings | FaultLog
> = Effect.gen(function* () {
  const classifier = yield* Classifier
  const sessions = yield* SessionStore
  const stats = yield* StatsStore
  const settings = yield* RouterSettings
  const log = yield* FaultLog

  const orUndefined = orLogged(log, "state", constUndefined)

  const count = (id: SessionId | undefined, { events }: Transition): Effect.Effect<void> =>
    Effect.forEach(
      statsFiles.filter((statsFile) => touches(statsFile, events)),
      (statsFile) =>
        stats.update(statsFile, (sum) => enter(sum, statsFile, events, id)).pipe(orLogged(log, "stats", constVoid)),
      { discard: true },
    )

  const answer = (host: HostId, { session, instruction, notices }: Transition): HookAnswer => {
    const language = settings.language === "auto" ? session.language : settings.language
    const audience = { host: hosts[host], language, processes: settings.processes }
    const output =
      instruction === undefined
        ? null
        : {
            systemMessage: instructionText(instruction, audience),
            ...(instruction._tag === "Reminder" && { insists: true as const }),
          }
    const notice = noticeText(notices, language)
    return notice === undefined ? { output } : { output, notice }
  }

  /** Undefined where the session could not be saved, or there is none. */
  const take = (
    id: SessionId | undefined,
    move: (session: Session) => Transition,
  ): Effect.Effect<Transition | undefined> =>
    id === undefined ? Effect.succeed(undefined) : orUndefined(sessions.update(id, move))

  const conclude = (
    host: HostId,
    id: SessionId | undefined,
    step: Transition | undefined,
  ): Effect.Effect<HookAnswer> =>
    step === undefined ? Effect.succeed(noAnswer) : Effect.as(count(id, step), answer(host, step))

  /** Moves the kept turn on, and gives it as it was. A damaged one is replaced; one of a newer format is not. */
  const shiftTurn = (id: SessionId, next: (turn: Turn | undefined) => Turn): Effect.Effect<Turn | undefined> =>
    sessions.turn(id).pipe(
      Effect.map(Option.getOrUndefined),
      Effect.catchTag("InputError", ({ message }) => Effect.as(log.record("state", message), undefined)),
      Effect.tap((turn) => sessions.keepTurn(id, next(turn))),
      orUndefined,
    )

  const classify = ({ host, sessionId, cwd, planMode = false, prompt }: PromptEvent): Effect.Effect<HookAnswer> =>
    Effect.gen(function* () {
      const at = yield* Clock.currentTimeMillis
      const { text, tag, decision: tagged } = screen(prompt)
      if (text.trim() === "") return noAnswer

      // A fault in reading is logged by the update below, which meets it too.
      const before = sessionId ? yield* Effect.orElseSucceed(sessions.read(sessionId), () => newSession) : newSession
      const previousTurn = sessionId && (yield* shiftTurn(sessionId, () => turnOpenedBy(text)))
      const isCommand = isSlashCommand(text)
      const isRouted = !isCommand && (tagged !== undefined || takesPrompts(before))
      const decision = isRouted ? (tagged ?? (yield* classifier.classify({ prompt: text, previousTurn }))) : undefined
      if (decision?.source === "system") return noAnswer

      const words = withoutTags(text)
      const prompted: Prompted = {
        host,
        cwd,
        at,
        words,
        isCommand,
        planMode,
        tag: isCommand ? undefined : tag,
        decision,
      }
      const move = (session: Session): Transition => onPrompt(session, prompted, settings)
      const step = (yield* take(sessionId, move)) ?? unsaved(move(before))
      if (sessionId && before === newSession) yield* orUndefined(sessions.sweep)
      return yield* conclude(host, sessionId, step)
    })

  const stop = (event: StopEvent): Effect.Effect<HookAnswer> =>
    Effect.gen(function* () {
      const { host, sessionId, reply } = event
      if (sessionId) yield* shiftTurn(sessionId, (turn) => turnClosedBy(turn, reply))
      return yield* conclude(
        host,
        sessionId,
        yield* take(sessionId, (session) => onStop(session, event, settings.processes)),
      )
    })

  const recap = (event: ContextEvent): Effect.Effect<HookAnswer> =>
    take(event.sessionId, (session) => onContext(session, event)).pipe(
      Effect.tap(() => orUndefined(sessions.sweep)),
      Effect.flatMap((step) => conclude(event.host, event.sessionId, step)),
    )

  return {
    classify,
    stop,
    recap,
    edit: () => Effect.succeed(noAnswer),
    subagent: () => Effect.succeed(noAnswer),
    end: ({ sessionId }) => Effect.as(sessionId ? orUndefined(sessions.forgetTurn(sessionId)) : Effect.void, noAnswer),
    cancel: (id) =>
      Effect.flatMap(
        sessions.update(id, (session) => cancel(stay(session))),
        (step) => count(id, step),
      ),
  }
})

export const layer: Layer.Layer<
  PipelineController,
  never,
  Classifier | SessionStore | StatsStore | RouterSettings | FaultLog
> = Layer.effect(PipelineController, make)
