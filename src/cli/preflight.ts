import * as Either from "effect/Either"
import { didYouMean } from "../domain/text/nearest.js"
import { completionScript } from "./completions.js"
import type { Listed } from "./help.js"
import { helpText, optionNames, pageOf } from "./helpPage.js"
import { UsageError } from "./UsageError.js"

const builtIns = ["--version", "--completions", "--wizard", "--log-level"]
const optionName = /^--?[a-z][\w-]*(?==|$)/i

const takesValue = (term: string): boolean => / [^-]\S*$/.test(term)

/** The parser would take a mistyped option for an argument, and route `--jsno` as a prompt. */
const unknownOption = (command: Listed, args: ReadonlyArray<string>): string | undefined => {
  const { options } = pageOf(command)
  const known = [...builtIns, ...options.flatMap(([term]) => optionNames(term))]
  const takeValues = options.flatMap(([term]) => (takesValue(term) ? optionNames(term) : []))
  const name = args
    .filter((_, index) => !takeValues.includes(args[index - 1] ?? ""))
    .map((arg) => optionName.exec(arg)?.[0])
    .find((typed) => typed !== undefined && !known.includes(typed))
  return name && `unknown option ${name}${didYouMean(name, known)}`
}

/** Looks at the arguments ahead of the parser: the help or completions asked for, or an error for a mistyped name. */
export const preflight = (
  command: Listed,
  args: ReadonlyArray<string>,
  path: ReadonlyArray<string>,
): Either.Either<string | undefined, UsageError> => {
  const [first, ...rest] = args
  const { subcommands = [] } = command
  const next = subcommands.find((one) => pageOf(one).name === first)
  if (next !== undefined && first !== undefined) return preflight(next, rest, [...path, first])

  if (path.length === 1 && first === "--completions") return Either.right(completionScript(command, rest[0]))

  const own = args.includes("--") ? args.slice(0, args.indexOf("--")) : args
  const isGroup = subcommands.length > 0
  if (own.includes("--help") || own.includes("-h") || (isGroup && (first === undefined || first === "help"))) {
    return Either.right(helpText(command, path))
  }
  const problem =
    isGroup && first !== undefined && !first.startsWith("-")
      ? `unknown command "${first}"${didYouMean(
          first,
          subcommands.map((one) => pageOf(one).name),
        )}`
      : unknownOption(command, own)
  return problem === undefined
    ? Either.right(undefined)
    : Either.left(new UsageError({ message: `${problem}. See ${path.join(" ")} --help` }))
}

/** The parser takes a `yes`, `no` or `1` after a flag for the flag's value, and `route --json yes` would lose its prompt. */
export const withFlagValues = (command: Listed, args: ReadonlyArray<string>): ReadonlyArray<string> => {
  const [first = "", ...rest] = args
  const next = command.subcommands?.find((one) => pageOf(one).name === first)
  if (next !== undefined) return [first, ...withFlagValues(next, rest)]
  const flags = pageOf(command).options.flatMap(([term]) => (takesValue(term) ? [] : optionNames(term)))
  const end = args.includes("--") ? args.indexOf("--") : args.length
  return args.flatMap((arg, index) => (index < end && flags.includes(arg) ? [arg, "true"] : arg))
}
