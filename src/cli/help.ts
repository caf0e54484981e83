/** A help page that fits a screen. The parser's own gives seven lines to each option, and none to a subcommand's summary. */
import type { Page } from "./define.js"
import type { Parameter } from "./options.js"

type Entry = readonly [term: string, meaning: string]

const entryOf = ({ names, value = "", meaning }: Parameter): Entry => [`${names.join(", ")} ${value}`.trim(), meaning]

const widestTerm = 24

const table = (entries: ReadonlyArray<Entry>): ReadonlyArray<string> => {
  const width = Math.max(0, ...entries.map(([term]) => term.length).filter((length) => length <= widestTerm))
  return entries.map(([term, meaning]) =>
    term.length > width ? `${term}\n  ${" ".repeat(width)}  ${meaning}` : `${term.padEnd(width)}  ${meaning}`,
  )
}

const rootOptions: ReadonlyArray<Entry> = [
  ["--version", "Print the version."],
  ["--completions SHELL", "Print a completion script for bash, zsh or fish."],
]

/** `path` is the words that lead to the command, such as `turnout study run`. */
export const helpText = ({ summary, examples, parameters, subcommands }: Page, path: ReadonlyArray<string>): string => {
  const args = parameters.filter(({ names }) => names.length === 0).map(entryOf)
  const options = parameters.filter(({ names }) => names.length > 0).map(entryOf)
  const usage = [
    ...path,
    ...(subcommands.length > 0 ? ["<command>"] : args.map(([term]) => term)),
    ...(options.length > 0 ? ["[options]"] : []),
  ]
  const sections: ReadonlyArray<readonly [string, ReadonlyArray<string>]> = [
    ["Usage", [usage.join(" ")]],
    ["Commands", table(subcommands.map(({ name, summary }) => [name, summary]))],
    ["Arguments", table(args)],
    ["Options", table(path.length === 1 ? rootOptions : options)],
    ["Examples", examples],
  ]
  const filled = sections.filter(([, lines]) => lines.length > 0)
  return [summary, ...filled.map(([title, lines]) => [`${title}:`, ...lines].join("\n  "))].join("\n\n")
}
