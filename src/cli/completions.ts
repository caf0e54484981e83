/** Completion scripts. The parser's own stop at the first subcommand. */
import type { Listed } from "./help.js"
import { optionNames, pageOf } from "./helpPage.js"

/** What may follow some words, such as `study run`. */
type Rule = readonly [words: string, next: ReadonlyArray<string>]

const rulesOf = (command: Listed, above: ReadonlyArray<string>): ReadonlyArray<Rule> => {
  const { name, args, options } = pageOf(command)
  const path = [...above, name]
  const subcommands = command.subcommands ?? []
  const choices = args.flatMap(([, meaning]) => /One of (.*)\.$/.exec(meaning)?.[1]?.split(", ") ?? [])
  const own = [
    ...subcommands.map((one) => pageOf(one).name),
    ...choices,
    ...options.flatMap(([term]) => optionNames(term)),
    "--help",
  ]
  const values = options.flatMap(([term]): ReadonlyArray<Rule> => {
    const [option, value = ""] = term.split(" ")
    return value.includes("|") ? [[`${path.join(" ")}* ${option}`, value.split("|")]] : []
  })
  // The first rule that matches wins, so the longest come first.
  return [...subcommands.flatMap((one) => rulesOf(one, path)), ...values, [`${path.join(" ")}*`, own]]
}

const bash = (rules: ReadonlyArray<Rule>): string =>
  [
    "_turnout() {",
    "  local words",
    `  case "turnout \${COMP_WORDS[*]:1:$((COMP_CWORD - 1))}" in`,
    ...rules.map(([pattern, next]) => `    ${pattern.replaceAll(" ", "\\ ")}) words="${next.join(" ")}" ;;`),
    "  esac",
    `  COMPREPLY=($(compgen -W "$words" -- "\${COMP_WORDS[COMP_CWORD]}"))`,
    "}",
    "complete -o default -F _turnout turnout",
  ].join("\n")

const fish = (rules: ReadonlyArray<Rule>): string =>
  [
    "function __turnout_words",
    '  switch (string join " " -- turnout (commandline -opc)[2..])',
    ...rules.map(([pattern, next]) => `    case "${pattern}"; printf "%s\\n" ${next.join(" ")}`),
    "  end",
    "end",
    'complete -c turnout -a "(__turnout_words)"',
  ].join("\n")

/** Undefined for a shell that we have no script for. */
export const completionScript = (root: Listed, shell: string | undefined): string | undefined => {
  const rules = rulesOf(root, [])
  if (shell === "bash" || shell === "sh") return bash(rules)
  if (shell === "zsh")
    return `(( $+functions[compdef] )) || { autoload -U compinit && compinit; }\nautoload -U bashcompinit && bashcompinit\n${bash(rules)}`
  return shell === "fish" ? fish(rules) : undefined
}
