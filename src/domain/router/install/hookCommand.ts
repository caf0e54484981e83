/**
 * The command in a host's settings, and the script behind it. A host may tie the user's trust to the command's string,
 * so the string never changes: it names only the script, and the script is rewritten when Node or the package moves.
 * A host may deny the prompt on exit 127, so both exit 0 whatever is missing.
 */

export const shells = ["sh", "cmd"] as const
export type Shell = (typeof shells)[number]

export const scriptName = (shell: Shell): string => `turnout-hook.${shell}`

/** A path as one word for `sh`. Git Bash takes `C:/…` too. */
export const quoted = (path: string): string =>
  `'${(/^[a-z]:\\/i.test(path) ? path.replaceAll("\\", "/") : path).replaceAll("'", `'\\''`)}'`

export interface Script {
  readonly shell: Shell
  readonly path: string
  /** Whether it lies in `~/.turnout`. The command then holds no user's name, so a team can commit it. */
  readonly isInDefaultHome: boolean
}

/** A project's hook says that it is one, and gives way where the user has their own: a host may run both. */
export const hookCommand = (host: string, { shell, path, isInDefaultHome }: Script, isForProject: boolean): string => {
  const args = isForProject ? `${host} --project` : host
  if (shell === "cmd") return `cmd /d /c if exist "${path}" call "${path}" ${args}`
  return `sh ${isInDefaultHome ? `"$HOME/.turnout/bin/${scriptName(shell)}"` : quoted(path)} ${args} 2>/dev/null || true`
}

const program = /(?:^|[\s"'/\\])turnout-hook(?:\.\w+)?\\?["']? [a-z]+(?: --| 2>| \|\||\\?"|$)/
const runner = /^(?:(?:sh|node|npx(?: -y)?|cmd \/d \/c if exist "[^"]*" call) )?(?:"[^"]*"|(?:'[^']*'|\\')+|[^\s;&|]+)/
const ourArguments = /^ [a-z]+(?: --project)?(?: 2>\/dev\/null)?(?: \|\| true)?$/

/** Whether any command in a text runs the hook. */
export const runsHook = (text: string): boolean => program.test(text)

/** Whether a command runs the hook and does nothing else, so that `install` may replace it. */
export const isOurCommand = (command: string): boolean =>
  runsHook(command) && ourArguments.test(command.replace(runner, ""))
