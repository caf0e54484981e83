/** The scripts in `~/.turnout/bin`, which start turnout whatever has become of the PATH or of the Node that installed it. */
import { storedFormat } from "../storedFormat.js"
import { quoted, type Shell } from "./hookCommand.js"

export interface Programs {
  readonly node: string
  /** The package's entry point to run. */
  readonly main: string
}

const heading = `Written by \`turnout install\`, format ${storedFormat}. Run that again after moving turnout.`

/** Where installers and version managers put Node. A host that was started from the desktop has none on its PATH. */
const usualFolders = [
  "/opt/homebrew/bin /usr/local/bin /usr/bin",
  '"$HOME"/.volta/bin "$HOME"/.nvm/versions/node/*/bin "$HOME"/.asdf/installs/nodejs/*/bin',
  '"$HOME"/.local/share/mise/installs/node/*/bin "$HOME"/.local/share/fnm/node-versions/*/installation/bin',
].join(" \\\n  ")

/**
 * Runs `attempt` with each Node in turn, until it leaves the script. Where the package has moved, the command `name`
 * beside a Node stands in for it. A relative folder on the PATH is passed over, since it lies in the project.
 */
const eachNode = ({ node, main }: Programs, name: string, attempt: string, otherwise: string): string => `#!/bin/sh
# ${heading}
node=${quoted(node)}
main=${quoted(main)}
attempt() { [ -x "$node" ] && [ -f "$main" ] && ${attempt}; }
attempt "$@"
IFS=:
for bin in $PATH ${usualFolders}; do
  case $bin in /*) node=$bin/node ;; *) continue ;; esac
  [ -f "$main" ] || main=$bin/${name}
  attempt "$@"
done
${otherwise}
`

/** Under a Node that works the hook always exits 0, and under any other it fails before it has read the event. */
export const hookScript = (shell: Shell, programs: Programs): string =>
  shell === "sh"
    ? eachNode(
        programs,
        "turnout-hook",
        'TURNOUT_OLD_NODE_EXIT=1 "$node" "$main" "$@" && exit 0',
        'case $(command -v turnout-hook) in /*) turnout-hook "$@" ;; esac\nexit 0',
      )
    : [
        "@echo off",
        `rem ${heading}`,
        "chcp 65001 >nul <nul",
        "setlocal",
        'set "TURNOUT_OLD_NODE_EXIT=1"',
        'set "NoDefaultCurrentDirectoryInExePath=1"',
        `set "node=${programs.node.replaceAll("%", "%%")}"`,
        `set "main=${programs.main.replaceAll("%", "%%")}"`,
        'if exist "%main%" ("%node%" "%main%" %* 2>nul || node "%main%" %* 2>nul)',
        "exit /b 0",
        "",
      ].join("\r\n")

/** `turnout` itself, for an agent's shell that doesn't find it. A command may fail, so each Node is tried out first. */
export const commandScript = (programs: Programs): string =>
  eachNode(
    programs,
    "turnout",
    `"$node" -e 'process.getBuiltinModule("fs")' </dev/null 2>/dev/null && exec "$node" "$main" "$@"`,
    "echo 'turnout: the package has moved, or no Node can run it. Run turnout install again' >&2\nexit 127",
  )
