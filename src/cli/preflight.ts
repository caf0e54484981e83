import * as Either from "effect/Either"
import { didYouMean } from "../domain/base/text/nearest.js"
import { completionScript } from "./completions.js"
import type { Listed } from "./help.js"
import { helpText, optionNames, type Page, pageOf } from "./helpPage.js"
import { UsageError } from "./UsageError.js"

const builtIns = ["--version", "--completions", "--wizard", "--log-level"]
const optionName = /^--?[a-z][\w-]*(?==|$)/i

const takesValue = (term: string): boolean => / [^-]\S*$/.test(term)

/** The parser would take a mistyped option for an argument, and route `--jsno` as a prompt. */
const unknownOption = ({ options }: Page, args: ReadonlyArray<string>): string | undefined => {
  const known = [...builtIns, ...options.flatMap(([term]) => optionNames(term))]
  const takeValues = options.flatMap(([term]) => (takesValue(term) ? optionNames(term) : []))
  const name = args
    .filter((_, index) => !takeValues.includes(args[index - 1] ?? ""))
    .map((arg) => optionName.exec(arg)?.[0])
    .find((typed) => typed !== undefined && !known.includes(typed))
  return name && `unknown option ${name}${didYouMean(name, known)}`
}

/** The parser takes a `yes`, `no` or `1` after a flag for the flag's value, and `route --json yes` would lose its prompt. */
const withFlagValues = ({ options }: Page, args: ReadonlyArray<string>): ReadonlyArray<string> => {
  const flags = options.flatMap(([term]) => (takesValue(term) ? [] : optionNames(term)))
  return args.flatMap((arg) => (flags.includes(arg) ? [arg, "true"] : arg))
}

/** The help or completions that were asked for, or else the arguments to give the parser. */
export type Preflight = { readonly text: string } | { readonly args: ReadonlyArray<string> }

/** Looks at the arguments ahead of the parser. A mistyped name is an error. */
export const preflight = (
  command: Listed,
  args: ReadonlyArray<string>,
  path: ReadonlyArray<string>,
): Either.Either<Preflight, UsageError> => {
  const [first, ...rest] = args
  const { subcommands = [] } = command
  const next = subcommands.find((one) => pageOf(one).name === first)
  if (next !== undefined && first !== undefined) return preflight(next, rest, [...path, first])

  if (path.length === 1 && first === "--completions") {
    const text = completionScript(command, rest[0])
    return Either.right(text === undefined ? { args } : { text })
  }

  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args
  const isGroup = subcommands.length > 0
  if (own.includes("--help") || own.includes("-h") || (isGroup && (first === undefined || first === "help"))) {
    return Either.right({ text: helpText(command, path) })
  }
  const page = pageOf(command)
  const problem =
    isGroup && first !== undefined && !first.startsWith("-")
      ? `unknown command "${first}"${didYouMean(
          first,
          subcommands.map((one) => pageOf(one).name),
        )}`
      : unknownOption(page, own)
  return problem === undefined
    ? Either.right({ args: [...path.slice(1), ...withFlagValues(page, own), ...args.slice(own.length)] })
    : Either.left(new UsageError({ message: `${problem}. See ${path.join(" ")} --help` }))
}
