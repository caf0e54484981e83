/** Works out the changes that install and uninstall make, and makes none. */
import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import { keyOf } from "../../../domain/base/hash.js"
import { hosts } from "../../../domain/router/hosts/Host.js"
import { runsHook, type Script } from "../../../domain/router/install/hookCommand.js"
import { commandScript, hookScript } from "../../../domain/router/install/launchScripts.js"
import { isUntouched, sealed } from "../../../domain/router/install/seal.js"
import { subagents } from "../../../domain/router/install/subagent.js"
import type { Change } from "../../../services/router/Installer.js"
import type { Paths } from "../../../services/router/Paths.js"
import { packageRoot } from "../../base/packageRoot.js"
import { commandFile, entryPoint } from "../hosts/locations.js"
import { edited, type Fallible, type HookFile, readExactly, realPath, repositoryRoot } from "./HookFile.js"

type Plan = Fallible<ReadonlyArray<Change>>

const isSymlink = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false

/**
 * Where the copy of a host's settings goes: beside them, unless that is in a git repository. Settings that hold keys are
 * ignored there by name, and the copy would be committed. One that already lies beside them is still used.
 */
const backupOf = (paths: Paths["Type"], file: string): string => {
  const beside = `${file}.turnout-backup`
  if (fs.existsSync(beside) || repositoryRoot(realPath(path.dirname(file))) === undefined) return beside
  return path.join(paths.turnout, "backups", `${keyOf(realPath(file))}-${path.basename(beside)}`)
}

/** Takes a file out of a host's folder, or out of a project. */
const removal = (paths: Paths["Type"], { host, project }: HookFile, file: string): Change => ({
  _tag: "Remove",
  path: file,
  within: project ?? paths[host],
})

const writeIfNew = (file: string, before: string | undefined, content: string): ReadonlyArray<Change> =>
  before === content ? [] : [{ _tag: "Write", path: file, content }]

/** What is left of a text once our hooks were added and removed again. The edits can change its layout. */
const addedAndRemoved = (hookFile: HookFile, text: string): string | undefined =>
  Either.getOrUndefined(Either.flatMap(edited(hookFile, "add", text), (added) => edited(hookFile, "remove", added)))

/** Whether a text without our hooks holds nothing else either. */
const isBare = (hookFile: HookFile, text: string): boolean =>
  addedAndRemoved(hookFile, "")?.replace(/\s/g, "") === text.replace(/\s/g, "")

/** `change` is asked for each of our subagents' files that is absent or as we wrote it. */
const planSubagents = (
  { host, file: settings }: HookFile,
  change: (file: string, before: string | undefined, ours: string) => ReadonlyArray<Change>,
): Plan =>
  Effect.forEach(
    hosts[host].hasSubagents ? Object.values(subagents) : [],
    (name): Plan =>
      Effect.gen(function* () {
        const file = path.join(path.dirname(settings), "agents", `${name}.md`)
        const before = yield* readExactly(file)
        if (before !== undefined && !isUntouched(before))
          return [{ _tag: "Keep", path: file, why: "it is your own, or edited" }]
        const source = yield* readExactly(path.join(packageRoot, "agents", `${name}.md`))
        return source === undefined ? [] : change(file, before, sealed(source))
      }),
  ).pipe(Effect.map((plans) => plans.flat()))

const planScripts = (paths: Paths["Type"], { shell, path: script }: Script): Plan =>
  Effect.gen(function* () {
    const node = process.execPath
    const hook = hookScript(shell, { node, main: entryPoint("turnout-hook") })
    const forHook = writeIfNew(script, yield* readExactly(script), hook)
    if (process.platform === "win32") return forHook
    const file = commandFile(paths)
    const forCommand = writeIfNew(file, yield* readExactly(file), commandScript({ node, main: entryPoint("turnout") }))
    return [...forHook, ...forCommand.map((change) => ({ ...change, mode: 0o700 }))]
  })

/** The settings come last, so that a run cut short leaves no hook without its script. */
export const planInstall = (paths: Paths["Type"], hookFile: HookFile): Plan =>
  Effect.gen(function* () {
    const { file, text, script } = hookFile
    const content = yield* edited(hookFile, "add", text ?? "")
    const theirs = yield* edited(hookFile, "remove", text ?? "")
    const backupFile = backupOf(paths, file)
    const backup = yield* readExactly(backupFile)
    const isFirstInstall = theirs === text
    const needsBackup =
      text !== undefined && text !== content && (isFirstInstall || (backup === undefined && !isBare(hookFile, theirs)))
    return [
      ...(yield* planScripts(paths, script)),
      ...(yield* planSubagents(hookFile, writeIfNew)),
      ...(needsBackup ? writeIfNew(backupFile, backup, text) : []),
      ...writeIfNew(file, text, content).map((change) => ({ ...change, command: hookFile.wiring.command })),
    ]
  })

/** Settings that nobody touched since `install` go back to the byte. */
const planSettingsBack = (paths: Paths["Type"], hookFile: HookFile): Plan =>
  Effect.gen(function* () {
    const { file, text } = hookFile
    if (text === undefined) return []
    const theirs = yield* edited(hookFile, "remove", text)
    if (theirs === text)
      return runsHook(text) ? [{ _tag: "Keep", path: file, why: "it runs the hook, but as you wrote it" }] : []
    const backupFile = backupOf(paths, file)
    const backup = yield* readExactly(backupFile)
    const leadsHere = (original: string): boolean =>
      Either.getOrUndefined(edited(hookFile, "remove", original)) === original &&
      addedAndRemoved(hookFile, original) === theirs
    if (backup !== undefined && leadsHere(backup))
      return [...writeIfNew(file, text, backup), { _tag: "Remove", path: backupFile, within: path.dirname(backupFile) }]
    // A symlink is the user's own, even where we made the file behind it.
    const isOursAlone = isBare(hookFile, theirs) && !isSymlink(file)
    const kept: Change = { _tag: "Keep", path: backupFile, why: "the settings have changed since that copy" }
    return [
      isOursAlone ? removal(paths, hookFile, file) : { _tag: "Write", path: file, content: theirs },
      ...(backup === undefined ? [] : [kept]),
    ]
  })

export const planUninstall = (paths: Paths["Type"], hookFile: HookFile): Plan =>
  Effect.zipWith(
    planSettingsBack(paths, hookFile),
    planSubagents(hookFile, (file, before) => (before === undefined ? [] : [removal(paths, hookFile, file)])),
    (settings, agents) => [...settings, ...agents],
  )
