/**
 * The command in a host's settings, and the script behind it. A host may tie the user's trust to the command's string,
 * so the string never changes: it names only the script, and the script is rewritten when Node or the package moves.
 * A host may deny the prompt on exit 127, so both exit 0 whatever is missing.
 */
import { storedFormat } from "../../base/version.js"

export const shells = ["sh", "cmd"] as const
export type Shell = (typeof shells)[number]

export const scriptName = (shell: Shell): string => `turnout-hook.${shell}`

/** Git Bash takes `C:/…` too. */
const forSh = (path: string): string =>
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
  return `sh ${isInDefaultHome ? `"$HOME/.turnout/bin/${scriptName(shell)}"` : forSh(path)} ${args} 2>/dev/null || true`
}

const program = /(?:^|[\s"'/\\])turnout-hook(?:\.\w+)?\\?["']? [a-z]+(?: --| 2>| \|\||\\?"|$)/
const runner = /^(?:(?:sh|node|npx(?: -y)?|cmd \/d \/c if exist "[^"]*" call) )?(?:"[^"]*"|(?:'[^']*'|\\')+|[^\s;&|]+)/
const ourArguments = /^ [a-z]+(?: --project)?(?: 2>\/dev\/null)?(?: \|\| true)?$/

/** Whether any command in a text runs the hook. */
export const runsHook = (text: string): boolean => program.test(text)

/** Whether a command runs the hook and does nothing else, so that `install` may replace it. */
export const isOurCommand = (command: string): boolean =>
  runsHook(command) && ourArguments.test(command.replace(runner, ""))

export interface Programs {
  readonly node: string
  readonly hook: string
}

const heading = `Written by \`turnout install\`, format ${storedFormat}. Run that again after moving Node or turnout.`

/** Tries the programs that installed it, then whatever the PATH has now. */
export const scriptText = (shell: Shell, { node, hook }: Programs): string =>
  shell === "sh"
    ? [
        "#!/bin/sh",
        `# ${heading}`,
        `node=${forSh(node)}`,
        `hook=${forSh(hook)}`,
        '[ -x "$node" ] || node=$(command -v node) || exit 0',
        '[ -f "$hook" ] && exec "$node" "$hook" "$@"',
        'command -v turnout-hook >/dev/null && exec turnout-hook "$@"',
        "exit 0",
        "",
      ].join("\n")
    : [
        "@echo off",
        `rem ${heading}`,
        "chcp 65001 >nul <nul",
        `set "node=${node.replaceAll("%", "%%")}"`,
        `set "hook=${hook.replaceAll("%", "%%")}"`,
        'if not exist "%node%" set "node=node"',
        'if exist "%hook%" "%node%" "%hook%" %* 2>nul',
        "exit /b 0",
        "",
      ].join("\r\n")

/** The path of the hook that a script starts. */
export const hookIn = (script: string): string | undefined =>
  /^hook='(.*)'$/m.exec(script)?.[1]?.replaceAll(`'\\''`, "'") ??
  /^set "hook=(.*)"\r?$/m.exec(script)?.[1]?.replaceAll("%%", "%")
