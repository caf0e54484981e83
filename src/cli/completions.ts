/** Completion scripts. The parser's own stop at the first subcommand. */
import type { Page } from "./define.js"

/** What may follow some words, such as `study run`. */
type Rule = readonly [words: string, next: ReadonlyArray<string>]

const rulesOf = ({ name, parameters, subcommands }: Page, above: ReadonlyArray<string>): ReadonlyArray<Rule> => {
  const path = [...above, name]
  const words = `${path.join(" ")}*`
  const values = parameters.flatMap(({ names, choices }) =>
    choices === undefined ? [] : names.map((option): Rule => [`${words} ${option}`, choices]),
  )
  const own = [
    ...subcommands.map((one) => one.name),
    ...parameters.flatMap(({ names, choices = [] }) => (names.length > 0 ? names : choices)),
    "--help",
  ]
  // The first rule that matches wins, so the longest come first.
  return [...subcommands.flatMap((one) => rulesOf(one, path)), ...values, [words, own]]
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
export const completionScript = (root: Page, shell: string | undefined): string | undefined => {
  const rules = rulesOf(root, [])
  if (shell === "bash" || shell === "sh") return bash(rules)
  if (shell === "zsh")
    return `(( $+functions[compdef] )) || { autoload -U compinit && compinit; }\nautoload -U bashcompinit && bashcompinit\n${bash(rules)}`
  return shell === "fish" ? fish(rules) : undefined
}
