import * as Console from "effect/Console"
import * as Effect from "effect/Effect"
import { printable } from "../domain/base/text/printable.js"

/** Prints a result. Whatever of a user's text it holds can't send escape codes to the terminal. */
export const say = (text: string): Effect.Effect<void> => Console.log(printable(text))

/** Prints to stderr what is no part of the result: a warning, or an error. */
export const warn = (text: string): Effect.Effect<void> => Console.error(printable(`turnout: ${text}`))

/** As `say` for bulk output, with no line break added. It waits for a slow reader, so memory stays flat. */
export const writeBulk = (text: string): Effect.Effect<void> =>
  Effect.async((resume) => void process.stdout.write(printable(text), () => resume(Effect.void)))
