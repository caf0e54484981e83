/** Looks at the arguments ahead of the parser, for help, completions and mistyped names. */
import * as Either from "effect/Either"
import { didYouMean } from "../domain/base/text/nearest.js"
import { completionScript } from "./completions.js"
import type { Page } from "./define.js"
import { helpText } from "./help.js"
import { UsageError } from "./UsageError.js"

const builtIns = ["--version", "--completions", "--wizard", "--log-level"]
const optionName = /^--?[a-z][\w-]*(?==|$)/i

const flagsOf = ({ parameters }: Page): ReadonlyArray<string> =>
  parameters.flatMap(({ names, value }) => (value === undefined ? names : []))

/** The parser would take a mistyped option for an argument, and route `--jsno` as a prompt. */
const unknownOption = (page: Page, args: ReadonlyArray<string>): string | undefined => {
  const options = page.parameters.flatMap(({ names }) => names)
  const takesValue = (arg = ""): boolean => options.includes(arg) && !flagsOf(page).includes(arg)
  const known = [...builtIns, ...options]
  const name = args
    .filter((_, index) => !takesValue(args[index - 1]))
    .map((arg) => optionName.exec(arg)?.[0])
    .find((typed) => typed !== undefined && !known.includes(typed))
  return name && `unknown option ${name}${didYouMean(name, known)}`
}

/** The parser takes a `yes`, `no` or `1` after a flag for the flag's value, and `route --json yes` would lose its prompt. */
const withFlagValues = (page: Page, args: ReadonlyArray<string>): ReadonlyArray<string> =>
  args.flatMap((arg) => (flagsOf(page).includes(arg) ? [arg, "true"] : arg))

/** The help or completions that were asked for, or else the arguments to give the parser. */
export type Preflight = { readonly text: string } | { readonly args: ReadonlyArray<string> }

export const preflight = (
  page: Page,
  args: ReadonlyArray<string>,
  path: ReadonlyArray<string> = [page.name],
): Either.Either<Preflight, UsageError> => {
  const [first, ...rest] = args
  const next = page.subcommands.find(({ name }) => name === first)
  if (next !== undefined) return preflight(next, rest, [...path, next.name])

  if (path.length === 1 && first === "--completions") {
    const text = completionScript(page, rest[0])
    return Either.right(text === undefined ? { args } : { text })
  }

  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args
  const commands = page.subcommands.map(({ name }) => name)
  const isGroup = commands.length > 0
  if (own.includes("--help") || own.includes("-h") || (isGroup && (first === undefined || first === "help"))) {
    return Either.right({ text: helpText(page, path) })
  }
  const problem =
    isGroup && first !== undefined && !first.startsWith("-")
      ? `unknown command "${first}"${didYouMean(first, commands)}`
      : unknownOption(page, own)
  return problem === undefined
    ? Either.right({ args: [...path.slice(1), ...withFlagValues(page, own), ...args.slice(own.length)] })
    : Either.left(new UsageError({ message: `${problem}. See ${path.join(" ")} --help` }))
}
