/** Carries the pure state machine's transitions out: saves the session, counts, and only then speaks. */

import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import { constUndefined, constVoid } from "effect/Function"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type { Evidence } from "../../../domain/router/check/Evidence.js"
import { receiptsIn } from "../../../domain/router/check/Receipt.js"
import { enter, type StatsFile, touches } from "../../../domain/router/counters/Stats.js"
import type { End, InSession } from "../../../domain/router/hosts/Activity.js"
import {
  type ContextEvent,
  type HookAnswer,
  type HookEvent,
  noAnswer,
  type PromptEvent,
  type StopEvent,
} from "../../../domain/router/hosts/HookEvent.js"
import { hosts } from "../../../domain/router/hosts/Host.js"
import { onClear, onContext } from "../../../domain/router/pipeline/onContext.js"
import { onFork } from "../../../domain/router/pipeline/onFork.js"
import { onPrompt, type Prompted, takesPrompts } from "../../../domain/router/pipeline/onPrompt.js"
import { onStop, type StopTransition } from "../../../domain/router/pipeline/onStop.js"
import { onEdit, onSubagent } from "../../../domain/router/pipeline/onWork.js"
import { turnClosedBy, turnOpenedBy } from "../../../domain/router/pipeline/previousTurn.js"
import { newSession, type Session } from "../../../domain/router/pipeline/Session.js"
import type { SessionId } from "../../../domain/router/pipeline/SessionId.js"
import { cancel, stay, type Transition } from "../../../domain/router/pipeline/Transition.js"
import { asksForReceipt, instructionText } from "../../../domain/router/pipeline/wording/instructionText.js"
import { noticeText } from "../../../domain/router/pipeline/wording/noticeText.js"
import type { Decision, Request } from "../../../domain/router/routing/Decision.js"
import { isSlashCommand, screen } from "../../../domain/router/routing/screen.js"
import { withoutTags } from "../../../domain/router/routing/tag.js"
import type { Turn } from "../../../domain/tables/Turn.js"
import { commandFor, evidenceOf, type Project } from "../../../services/router/check/evidence.js"
import { WorkingTree } from "../../../services/router/check/WorkingTree.js"
import { FaultLog, orLogged } from "../../../services/router/FaultLog.js"
import { PipelineController } from "../../../services/router/pipeline/PipelineController.js"
import { SessionStore } from "../../../services/router/pipeline/SessionStore.js"
import { Classifier } from "../../../services/router/routing/Classifier.js"
import { RouterSettings } from "../../../services/router/routing/RouterSettings.js"
import { StatsStore } from "../../../services/router/StatsStore.js"
import { overGit } from "../check/workingTreeGit.js"
import { projectEdits } from "./projectEdits.js"

type Services = Classifier | SessionStore | StatsStore | RouterSettings | FaultLog

const statsFiles: ReadonlyArray<StatsFile> = ["rules", "own"]

export const make: Effect.Effect<PipelineController["Type"], never, Services | WorkingTree> = Effect.gen(function* () {
  const classifier = yield* Classifier
  const sessions = yield* SessionStore
  const stats = yield* StatsStore
  const settings = yield* RouterSettings
  const tree = yield* WorkingTree
  const log = yield* FaultLog

  const orUndefined = orLogged(log, "state", constUndefined)

  /** A fault in reading is logged by an update, which meets it too. */
  const peek = (id: SessionId | undefined): Effect.Effect<Session> =>
    id === undefined ? Effect.succeed(newSession) : Effect.orElseSucceed(sessions.read(id), () => newSession)

  /** Makes a transition and saves its session. Undefined where that failed, or the event has no session. */
  const save = <A extends Transition>(
    { sessionId }: InSession,
    next: (session: Session) => A,
  ): Effect.Effect<A | undefined> =>
    sessionId === undefined ? Effect.succeed(undefined) : orUndefined(sessions.update(sessionId, next))

  const count = (id: SessionId | undefined, move: Transition | undefined): Effect.Effect<void> => {
    const events = move?.events ?? []
    return Effect.forEach(
      statsFiles.filter((file) => touches(file, events)),
      (file) => stats.update(file, (sum) => enter(sum, file, events, id)).pipe(orLogged(log, "stats", constVoid)),
      { discard: true },
    )
  }

  const projectOf = ({ cwd }: InSession, session: Session): Project => ({
    cwd: cwd ?? session.cwd ?? ".",
    teamCommands: settings.check?.commands ?? [],
  })

  const answer = (
    event: PromptEvent | StopEvent | ContextEvent,
    move: Transition | undefined,
  ): Effect.Effect<HookAnswer> =>
    Effect.gen(function* () {
      if (move === undefined) return noAnswer
      yield* count(event.sessionId, move)
      const { session, instruction } = move
      const language = settings.language === "auto" ? session.language : settings.language
      const notice = noticeText(move.notices, language)
      const forUser = notice === undefined ? {} : { notice }
      if (instruction === undefined) return { output: null, ...forUser }

      const host = hosts[event.host]
      // A challenge is made only where a test command was found.
      const hasCommand =
        instruction._tag === "Challenge" ||
        (asksForReceipt(instruction) && (yield* commandFor(tree, projectOf(event, session))))
      const checkCommand = hasCommand ? (event.checkCommand ?? "turnout check") : undefined
      const isAtStop = "reply" in event
      const systemMessage = instructionText(instruction, { host, language, settings, checkCommand, isAtStop })
      // A block past the host's cap can cost the user their answer.
      const insists = instruction._tag === "Reminder" && session.blocks <= host.blockCap
      return { output: insists ? { systemMessage, insists } : { systemMessage }, ...forUser }
    })

  /** Moves the kept turn on, and gives it as it was. A damaged one is replaced; one of a newer format is not. */
  const shiftTurn = (
    id: SessionId | undefined,
    next: (turn: Turn | undefined) => Turn,
  ): Effect.Effect<Turn | undefined> =>
    id === undefined
      ? Effect.succeed(undefined)
      : sessions.turn(id).pipe(
          Effect.map(Option.getOrUndefined),
          Effect.catchTag("InputError", ({ message }) => Effect.as(log.record("state", message), undefined)),
          Effect.tap((turn) => sessions.keepTurn(id, next(turn))),
          orUndefined,
        )

  /**
   * A local decision costs less than reading the session a second time, so it is made even if the session then ignores
   * it. A prompt that will be ignored must not go to the remote layer, so with that on the session is read first.
   */
  const decide = (id: SessionId | undefined, request: Request): Effect.Effect<Decision | undefined> =>
    Effect.flatMap(peek(settings.remote && id), (session) =>
      takesPrompts(session, settings) ? classifier.classify(request) : Effect.succeed(undefined),
    )

  const classify = (event: PromptEvent): Effect.Effect<HookAnswer> =>
    Effect.gen(function* () {
      const { host, sessionId, cwd, planMode = false } = event
      const at = yield* Clock.currentTimeMillis
      const { text, tag, decision: tagged } = screen(event.prompt)
      if (text.trim() === "") return noAnswer

      if (sessionId !== undefined) yield* orUndefined(sessions.sweep)
      const previousTurn = yield* shiftTurn(sessionId, (turn) => turnOpenedBy(turn, text))
      const isCommand = isSlashCommand(text)
      const request: Request = { prompt: text, previousTurn, isScreened: true }
      const decision = isCommand ? undefined : (tagged ?? (yield* decide(sessionId, request)))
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
      const next = (session: Session): Transition => onPrompt(session, prompted, settings)
      const saved = yield* save(event, next)
      // Where nothing can be saved, the agent still gets its table or first brief. Nothing else would be true to say.
      const move = saved ?? next(yield* peek(sessionId))
      return yield* answer(event, saved !== undefined || move.instruction !== undefined ? move : undefined)
    })

  const saveSilently = (event: InSession, next: (session: Session) => Transition): Effect.Effect<HookAnswer> =>
    Effect.as(
      Effect.flatMap(save(event, next), (move) => count(event.sessionId, move)),
      noAnswer,
    )

  const inherit = (event: InSession, parentId: SessionId | undefined): Effect.Effect<HookAnswer> =>
    Effect.flatMap(peek(parentId), (parent) => saveSilently(event, (session) => onFork(session, parent)))

  const stop = (event: StopEvent): Effect.Effect<HookAnswer> =>
    Effect.gen(function* () {
      yield* shiftTurn(event.sessionId, (turn) => turnClosedBy(turn, event.reply))
      const settle = (evidence?: Evidence): Effect.Effect<StopTransition | undefined> =>
        save(event, (session) => (session.awaitsParent ? stay(session) : onStop(session, event, settings, evidence)))

      let move = yield* settle()
      if (move?.session.awaitsParent) move = yield* Effect.zipRight(inherit(event, event.findParent?.()), settle())
      if (move?.needsEvidence) {
        // Git may take seconds, so it runs between two updates, with no lock held.
        move = yield* Effect.flatMap(evidenceOf(tree, projectOf(event, move.session), receiptsIn(event.reply)), settle)
      }
      return yield* answer(event, move)
    })

  const recap = (event: ContextEvent): Effect.Effect<HookAnswer> =>
    Effect.gen(function* () {
      if (event.parentId !== undefined) yield* inherit(event, event.parentId)
      const move = yield* save(event, (session) => onContext(session, event))
      yield* orUndefined(sessions.sweep)
      return yield* answer(event, move)
    })

  /** Removes the text that was kept of the session. A cleared session's pipeline ends too. */
  const end = (event: End): Effect.Effect<HookAnswer> =>
    Effect.gen(function* () {
      if (event.sessionId !== undefined) yield* orUndefined(sessions.forgetTurn(event.sessionId))
      return event.reason === "cleared" ? yield* saveSilently(event, onClear) : noAnswer
    })

  const handle = (event: HookEvent): Effect.Effect<HookAnswer> => {
    switch (event._tag) {
      case "Prompt":
        return classify(event)
      case "Stop":
        return stop(event)
      case "Context":
        return recap(event)
      case "Edit":
        return Effect.flatMap(projectEdits(event, settings), (editsFrom) =>
          saveSilently(event, (session) => onEdit(session, editsFrom(session.cwd))),
        )
      case "Subagent":
        return saveSilently(event, (session) => onSubagent(session, event.agent, event.reply))
      case "End":
        return end(event)
    }
  }

  return {
    classify,
    stop,
    recap,
    handle,
    cancel: (id) =>
      Effect.flatMap(
        sessions.update(id, (session) => cancel(stay(session))),
        (move) => count(id, move),
      ),
  }
})

/** The controller that verifies receipts against the project's own git repository. */
export const makeOverGit: Effect.Effect<PipelineController["Type"], never, Services> = make.pipe(
  Effect.provideService(WorkingTree, overGit),
)

export const layer: Layer.Layer<PipelineController, never, Services> = Layer.effect(PipelineController, makeOverGit)
