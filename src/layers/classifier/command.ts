/** The `command` backend: a team's own program, which reads a state a line and prints an answer a line. */
import { createHash } from "node:crypto"
import * as path from "node:path"
import type { NonEmptyReadonlyArray } from "effect/Array"
import * as Console from "effect/Console"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import { head } from "../../domain/base/text/clip.js"
import { printable } from "../../domain/base/text/printable.js"
import { type AnswerPaths, isAnswerLine } from "../../domain/classifier/chat/readAnswers.js"
import { CallError } from "../../domain/classifier/remote/CallError.js"
import { type CallPolicy, slowTimeout } from "../../domain/classifier/remote/CallPolicy.js"
import type { Inquiry } from "../../domain/classifier/remote/Inquiry.js"
import { noUsage, type TextReply } from "../../domain/classifier/remote/Reply.js"
import { toJson } from "../../domain/classifier/remote/wire.js"
import { readSmall } from "../base/disk.js"
import { makeCaller } from "./caller.js"
import type { Client } from "./connection.js"
import { type LineProcess, startProcess } from "./lineProcess.js"

export interface CommandOptions extends CallPolicy {
  /** The program and its arguments. */
  readonly run: NonEmptyReadonlyArray<string>
  readonly cwd?: string | undefined
  readonly answers?: AnswerPaths | undefined
}

const isScript = (word: string, index: number): boolean =>
  /\.(py|[cm]?[jt]s|sh|rb|pl|php|r|jl|lua)$/i.test(word) || (index === 0 && word.startsWith("."))

/** A digest of the scripts that `run` names, so that the answers of an edited script are asked again. */
const versionOf = ({ run, cwd = "." }: CommandOptions): Effect.Effect<string> =>
  Effect.gen(function* () {
    const hash = createHash("sha256")
    for (const script of run.filter(isScript)) {
      const bytes = yield* Effect.orElseSucceed(readSmall(path.resolve(cwd, script)), Option.none)
      if (Option.isSome(bytes)) hash.update(bytes.value)
    }
    return `${path.basename(run.findLast(isScript) ?? run[0])}@${hash.digest("hex").slice(0, 8)}`
  })

/** In ASCII, so that neither a program's locale nor its idea of a line break can change a row's text. */
const lineFor = ({ state }: Inquiry): string =>
  toJson(state).replace(/[^ -~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)

/** A program that hangs on this many rows, one after another, is not waited for again. */
const mostHangs = 3
const mostNotes = 3

const connect = (
  options: CommandOptions,
  model: string,
): Effect.Effect<(inquiry: Inquiry) => Effect.Effect<TextReply, CallError>, never, Scope.Scope> =>
  Effect.gen(function* () {
    const [program, ...args] = options.run
    const timeout = Duration.decode(options.timeout ?? slowTimeout)
    const { retries, requestsPerMinute = 1e9, tokensPerSecond = 1e12 } = options
    const call = yield* makeCaller({ retries, requestsPerMinute, tokensPerSecond }, 1)
    let running: LineProcess | undefined
    /** The rows that it has hung on since its last answer. Undefined before its first. */
    let hangs: Set<string> | undefined

    const notes = new Set<string>()
    /** What a program prints may hold a row's text, so it goes to the terminal, and never into an error. */
    const show = (what: string, text: string): Effect.Effect<void> => {
      const note = printable(`turnout: the command's ${what}:\n${text.trim()}`)
      if (text.trim() === "" || notes.has(note) || notes.size >= mostNotes) return Effect.void
      notes.add(note)
      return Console.error(note)
    }

    const hung = (line: string): CallError => {
      const detail = `the command printed no whole line in ${Duration.format(timeout)}; check that it flushes each answer, or raise limits.timeout_seconds`
      return new CallError({
        fault: hangs !== undefined && hangs.add(line).size < mostHangs ? "timeout" : "broken",
        detail,
      })
    }

    const askOnce = (child: LineProcess, inquiry: Inquiry, line: string): Effect.Effect<string, CallError> =>
      Effect.gen(function* () {
        const text = yield* Effect.timeoutFail(child.exchange(line), { duration: timeout, onTimeout: () => hung(line) })
        hangs = new Set()
        if (isAnswerLine(text, inquiry.questions, options.answers)) return text
        yield* show("output that is no answer", head(text, 200))
        const detail = "the command printed a line that is no answer; send all but answers to stderr"
        return yield* new CallError({ fault: /^\S+$/.test(text) ? "unusable" : "malformed", detail })
      })

    /** After a failure its next line may be a late answer to the failed row, so the program is started anew. */
    const discard = (child: LineProcess): Effect.Effect<void> =>
      Effect.gen(function* () {
        running = undefined
        yield* child.stop(0)
        yield* show("output that is no answer", head(child.unread(), 200))
        yield* show("stderr ends with", child.stderr())
      })

    yield* Effect.addFinalizer(() =>
      Effect.gen(function* () {
        if (running === undefined) return
        yield* running.stop(1000)
        const what = "output went on after its last answer. If this is an answer, earlier ones went to the wrong rows"
        yield* show(what, head(running.unread(), 200))
      }),
    )

    const current = Effect.gen(function* () {
      if (running?.hasEnded()) yield* discard(running)
      running ??= yield* startProcess(program, args, options.cwd)
      return running
    })

    return (inquiry) => {
      const line = lineFor(inquiry)
      const attempt = Effect.acquireUseRelease(
        current,
        (child) => askOnce(child, inquiry, line),
        (child, exit) => (Exit.isFailure(exit) ? discard(child) : Effect.void),
      )
      const reply = Effect.map(attempt, (text) => ({ model, text, usage: noUsage }))
      return call(line, reply).pipe(Effect.withSpan("Command.ask"))
    }
  })

/** The program is started by the first row that the cache lacks. */
export const commandClient = (options: CommandOptions): Effect.Effect<Client<Inquiry, TextReply>> =>
  Effect.map(versionOf(options), (version) => ({
    version,
    preview: ({ state }) => ({ url: path.basename(options.run[0]), body: state, settings: options.run }),
    connect: connect(options, version),
  }))
