import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { withoutMark } from "../../../domain/base/files/decodeText.js"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { InputError } from "../../../domain/base/files/InputError.js"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import {
  hookCommand,
  hookIn,
  type Script,
  scriptName,
  scriptText,
  shellOf,
} from "../../../domain/router/install/hookCommand.js"
import {
  eventsOf,
  findOurs,
  switchedOffBy,
  withHooks,
  withoutHooks,
} from "../../../domain/router/install/hostSettings.js"
import { isUntouched, sealed, subagents } from "../../../domain/router/install/subagent.js"
import { type Change, type Installation, Installer, type Target } from "../../../services/router/Installer.js"
import { Paths } from "../../../services/router/Paths.js"
import { readSmall, remove, writeAtomically } from "../../base/disk.js"
import { packageRoot } from "../../base/packageRoot.js"
import { foldersIn } from "../folders.js"
import { hostFolder, scriptFile, settingsFile } from "../hosts/locations.js"

type Reading<A> = Effect.Effect<A, FileError | InputError>
type Plan = Reading<ReadonlyArray<Change>>

/** The file to the byte, mark and line ends included, since it is written back. */
const readExactly = (file: string): Reading<string | undefined> =>
  Effect.flatMap(readSmall(file), (bytes) => {
    if (Option.isNone(bytes)) return Effect.succeed(undefined)
    const text = bytes.value.toString()
    return Buffer.from(text).equals(bytes.value) && !text.includes("\0")
      ? Effect.succeed(text)
      : new InputError({ file, problem: "is not UTF-8 text. Save it as UTF-8" })
  })

/** Edits the text behind a byte-order mark, and keeps the mark. */
const behindMark = (
  text: string,
  edit: (body: string) => Either.Either<string, InputError>,
): Either.Either<string, InputError> => {
  const body = withoutMark(text)
  return Either.map(edit(body), (edited) => text.slice(0, text.length - body.length) + edited)
}

const isSymlink = (file: string): boolean => fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink() ?? false

const backupOf = (file: string): string => `${file}.turnout-backup`

const writeIfNew = (file: string, before: string | undefined, content: string): ReadonlyArray<Change> =>
  before === content ? [] : [{ _tag: "Write", path: file, content }]

export const layerFiles: Layer.Layer<Installer, never, Paths> = Layer.effect(
  Installer,
  Effect.map(Paths, (paths) => {
    const scriptOf = (host: HostId): Script => {
      const shell = shellOf(host, process.platform)
      const isInDefaultHome = paths.turnout === foldersIn({ ...process.env, TURNOUT_HOME: "" }).turnout
      return { shell, path: scriptFile(paths, shell), isInDefaultHome }
    }

    const installed = (text: string, { host, project }: Target): Either.Either<string, InputError> => {
      const file = settingsFile(paths, host, project)
      // Run in the home folder, `--project` names the user's own settings.
      const command = hookCommand(host, scriptOf(host), file !== settingsFile(paths, host, undefined))
      return behindMark(text, (body) => withHooks(body, file, host, command))
    }

    /** `change` is asked for each subagent's file that is absent or ours. */
    const planSubagents = (
      { host, project }: Target,
      change: (file: string, before: string | undefined, ours: string) => ReadonlyArray<Change>,
    ): Plan =>
      Effect.forEach(
        hosts[host].hasSubagents ? Object.values(subagents) : [],
        (name): Plan =>
          Effect.gen(function* () {
            const file = path.join(hostFolder(paths, host, project), "agents", `${name}.md`)
            const before = yield* readExactly(file)
            if (before !== undefined && !isUntouched(before)) return [{ _tag: "Keep", path: file }]
            const source = yield* readExactly(path.join(packageRoot, "agents", `${name}.md`))
            return source === undefined ? [] : change(file, before, sealed(source))
          }),
      ).pipe(Effect.map((plans) => plans.flat()))

    /** The settings come last, so that a run cut short leaves no hook without its script. */
    const planInstall = (target: Target): Plan =>
      Effect.gen(function* () {
        const { host, project } = target
        const file = settingsFile(paths, host, project)
        const before = yield* readExactly(file)
        const content = yield* installed(before ?? "", target)
        const hasOurs = (yield* findOurs(withoutMark(before ?? ""), file, host)).length > 0
        const backup = yield* readExactly(backupOf(file))
        const needsBackup = before !== undefined && before !== content && (!hasOurs || backup === undefined)

        const script = scriptOf(host)
        const programs = { node: process.execPath, hook: path.join(packageRoot, "dist", "bin", "turnout-hook.cjs") }
        return [
          ...writeIfNew(script.path, yield* readExactly(script.path), scriptText(script.shell, programs)),
          ...(yield* planSubagents(target, writeIfNew)),
          ...(needsBackup ? writeIfNew(backupOf(file), backup, before) : []),
          ...writeIfNew(file, before, content).map((change) => ({ ...change, isSettings: true })),
        ]
      })

    /** Settings that nobody touched since `install` go back to the byte. */
    const planSettingsBack = (target: Target): Plan =>
      Effect.gen(function* () {
        const { host, project } = target
        const file = settingsFile(paths, host, project)
        const before = yield* readExactly(file)
        if (before === undefined) return []
        const strip = (text: string): Either.Either<string, InputError> =>
          behindMark(text, (body) => withoutHooks(body, file, host))
        const stripped = yield* strip(before)
        if (stripped === before) return []
        const leadsHere = (text: string): boolean => Either.getOrUndefined(installed(text, target)) === before
        const backup = yield* readExactly(backupOf(file))
        const isBackupRight =
          backup !== undefined && leadsHere(backup) && Either.getOrUndefined(strip(backup)) === backup
        // A symlink is the user's own, even where we made the file behind it.
        const isOursAlone = !isBackupRight && leadsHere("") && !isSymlink(file)
        if (isOursAlone) return [{ _tag: "Remove", path: file }]
        return [{ _tag: "Write", path: file, content: isBackupRight ? backup : stripped, isSettings: true }]
      })

    const planUninstall = (target: Target): Plan =>
      Effect.zipWith(
        planSettingsBack(target),
        planSubagents(target, (file, before) => (before === undefined ? [] : [{ _tag: "Remove", path: file }])),
        (settings, agents) => [...settings, ...agents],
      )

    const lostPart = (script: Script): Reading<string | undefined> =>
      Effect.map(readExactly(script.path), (text) => {
        const hook = hookIn(text ?? "")
        if (hook === undefined) return script.path
        return fs.existsSync(hook) ? undefined : hook
      })

    const inspect = ({ host, project }: Target): Reading<Installation> =>
      Effect.gen(function* () {
        const file = settingsFile(paths, host, project)
        const text = withoutMark((yield* readExactly(file)) ?? "")
        const ours = yield* findOurs(text, file, host)
        const hooked = ours.map(({ event }) => event)
        const script = scriptOf(host)
        const usesScript = ours.some(({ command }) => command.includes(scriptName(script.shell)))
        return {
          file,
          hooked,
          unhooked: eventsOf(host).filter((event) => !hooked.includes(event)),
          lost: usesScript ? yield* lostPart(script) : undefined,
          switchedOffBy: switchedOffBy(text),
        }
      })

    const apply = (change: Change): Effect.Effect<void, FileError> => {
      if (change._tag === "Write") return writeAtomically(change.path, change.content, { durable: true })
      return change._tag === "Remove" ? remove(change.path) : Effect.void
    }

    return { planInstall, planUninstall, apply, inspect }
  }),
)
