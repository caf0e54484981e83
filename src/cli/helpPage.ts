/** A help page that fits a screen. The parser's own gives seven lines to each option, and none to a subcommand's summary. */
import * as CliConfig from "@effect/cli/CliConfig"
import * as CommandDescriptor from "@effect/cli/CommandDescriptor"
import type * as HelpDoc from "@effect/cli/HelpDoc"
import type * as Span from "@effect/cli/HelpDoc/Span"
import type { Listed } from "./help.js"

type Entry = readonly [term: string, meaning: string]

export interface Page {
  readonly name: string
  readonly summary: string
  readonly examples: ReadonlyArray<string>
  readonly args: ReadonlyArray<Entry>
  readonly options: ReadonlyArray<Entry>
}

const spanText = (span: Span.Span): string => {
  if (span._tag === "Sequence") return spanText(span.left) + spanText(span.right)
  return typeof span.value === "string" ? span.value : spanText(span.value)
}

const blocksOf = (doc: HelpDoc.HelpDoc): ReadonlyArray<HelpDoc.HelpDoc> =>
  doc._tag === "Sequence" ? [...blocksOf(doc.left), ...blocksOf(doc.right)] : [doc]

const paragraphsOf = (doc: HelpDoc.HelpDoc): ReadonlyArray<string> =>
  blocksOf(doc).flatMap((block) => (block._tag === "Paragraph" ? [spanText(block.value)] : []))

/** The parser puts a paragraph on the type first, then ours, then one on whether it is optional. */
const entryOf = ([term, doc]: readonly [Span.Span, HelpDoc.HelpDoc]): Entry => {
  const [type = "", meaning = ""] = paragraphsOf(doc)
  const name = spanText(term)
    .replace(/^\((.*)\)/, "$1")
    .replaceAll(" | ", "|")
  const choices = name.startsWith("<") ? /^One of the following: (.*)/.exec(type)?.[1] : undefined
  return [name, choices ? `${meaning} One of ${choices}.` : meaning]
}

export const pageOf = ({ descriptor }: Listed): Page => {
  const doc = CommandDescriptor.getHelp(descriptor, CliConfig.make({ showBuiltIns: false }))
  const [summary = "", ...rest] = paragraphsOf(doc)
  const entries = blocksOf(doc).flatMap((block) =>
    block._tag === "DescriptionList" ? block.definitions.map(entryOf) : [],
  )
  const [name = ""] = CommandDescriptor.getNames(descriptor)
  return {
    name,
    summary,
    examples: rest.filter((line) => line.startsWith("$ ")).map((line) => line.slice(2)),
    args: entries.filter(([term]) => !term.startsWith("-")),
    options: entries.filter(([term]) => term.startsWith("-")),
  }
}

/** `-o` and `--out`, from `-o, --out DIR`. */
export const optionNames = (term: string): ReadonlyArray<string> => term.match(/(?<=^|\s)--?[a-z][\w-]*/g) ?? []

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
export const helpText = (command: Listed, path: ReadonlyArray<string>): string => {
  const { summary, examples, args, options } = pageOf(command)
  const commands = (command.subcommands ?? []).map(pageOf).map(({ name, summary }): Entry => [name, summary])
  const usage = [
    ...path,
    ...(commands.length > 0 ? ["<command>"] : args.map(([term]) => term)),
    options.length > 0 ? "[options]" : "",
  ]
  const sections: ReadonlyArray<readonly [string, ReadonlyArray<string>]> = [
    ["Usage", [usage.join(" ").trim()]],
    ["Commands", table(commands)],
    ["Arguments", table(args)],
    ["Options", table(path.length === 1 ? rootOptions : options)],
    ["Examples", examples],
  ]
  const filled = sections.filter(([, lines]) => lines.length > 0)
  return [summary, ...filled.map(([title, lines]) => [`${title}:`, ...lines].join("\n  "))].join("\n\n")
}
