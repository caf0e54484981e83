import * as fs from "node:fs"
import * as path from "node:path"
import type { CommandExecutor } from "@effect/platform/CommandExecutor"
import type { FileSystem } from "@effect/platform/FileSystem"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import { withoutMark } from "../../../domain/base/files/decodeText.js"
import type { FileError } from "../../../domain/base/files/FileError.js"
import { InputError } from "../../../domain/base/files/InputError.js"
import { type HostId, hostIds, hosts } from "../../../domain/router/hosts/Host.js"
import { hookCommand, type Script, shells } from "../../../domain/router/install/hookCommand.js"
import { commandScript, hookScript } from "../../../domain/router/install/launchScripts.js"
import type { Setup, Wiring } from "../../../domain/router/install/Setup.js"
import { isUntouched, sealed } from "../../../domain/router/install/seal.js"
import { subagents } from "../../../domain/router/install/subagent.js"
import { type Change, type Installation, Installer, type Target } from "../../../services/router/Installer.js"
import { Paths } from "../../../services/router/Paths.js"
import { readSmall, remove, writeAtomically } from "../../base/disk.js"
import { packageRoot } from "../../base/packageRoot.js"
import { turnoutFolderIn } from "../home.js"
import { commandFile, entryPoint, hookFile, onPath, scriptFile } from "../hosts/locations.js"
import { answersPrompt } from "./tryHook.js"

type Reading<A> = Effect.Effect<A, FileError | InputError>
type Platform = CommandExecutor | FileSystem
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

/** The file that holds a target's hooks, as it is now, and all that is needed to change it. */
interface Site {
  readonly target: Target
  readonly file: string
  readonly text: string | undefined
  readonly setup: Setup
  readonly wiring: Wiring
  readonly script: Script
}

const siteOf = (paths: Paths["Type"], target: Target): Reading<Site> =>
  Effect.gen(function* () {
    const { host, project } = target
    const { setup } = yield* Effect.promise(hosts[host].setup)
    const shell = process.platform === "win32" ? setup.windowsShell : "sh"
    const isInDefaultHome = paths.turnout === turnoutFolderIn({ ...process.env, TURNOUT_HOME: "" })
    const script = { shell, path: scriptFile(paths, shell), isInDefaultHome }
    const file = hookFile(paths, host, project)
    // Run in the home folder, `--project` names the user's own settings.
    const command = hookCommand(host, script, file !== hookFile(paths, host, undefined))
    const events = Object.entries(hosts[host].hooks).map(([event, { matcher }]) => ({ event, matcher }))
    return { target, file, text: yield* readExactly(file), setup, wiring: { file, command, events }, script }
  })

const edited = ({ setup, wiring }: Site, edit: "add" | "remove", text: string): Either.Either<string, InputError> =>
  behindMark(text, (body) => setup.format[edit](body, wiring))

/** What is left of a text once our hooks were added and removed again. The edits can change its layout. */
const addedAndRemoved = (site: Site, text: string): string | undefined =>
  Either.getOrUndefined(Either.flatMap(edited(site, "add", text), (added) => edited(site, "remove", added)))

/** Whether a text without our hooks holds nothing else either. */
const isBare = (site: Site, text: string): boolean =>
  addedAndRemoved(site, "")?.replace(/\s/g, "") === text.replace(/\s/g, "")

/** `change` is asked for each of our subagents' files that is absent or as we wrote it. */
const planSubagents = (
  { target, file: settings }: Site,
  change: (file: string, before: string | undefined, ours: string) => ReadonlyArray<Change>,
): Plan =>
  Effect.forEach(
    hosts[target.host].hasSubagents ? Object.values(subagents) : [],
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
const planInstall = (paths: Paths["Type"], site: Site): Plan =>
  Effect.gen(function* () {
    const { file, text, script } = site
    const content = yield* edited(site, "add", text ?? "")
    const theirs = yield* edited(site, "remove", text ?? "")
    const backup = yield* readExactly(backupOf(file))
    const isFirstInstall = theirs === text
    const needsBackup =
      text !== undefined && text !== content && (isFirstInstall || (backup === undefined && !isBare(site, theirs)))
    return [
      ...(yield* planScripts(paths, script)),
      ...(yield* planSubagents(site, writeIfNew)),
      ...(needsBackup ? writeIfNew(backupOf(file), backup, text) : []),
      ...writeIfNew(file, text, content).map((change) => ({ ...change, command: site.wiring.command })),
    ]
  })

/** Settings that nobody touched since `install` go back to the byte. */
const planSettingsBack = (site: Site): Plan =>
  Effect.gen(function* () {
    const { file, text } = site
    if (text === undefined) return []
    const theirs = yield* edited(site, "remove", text)
    if (theirs === text) return []
    const backup = yield* readExactly(backupOf(file))
    const leadsHere = (original: string): boolean =>
      Either.getOrUndefined(edited(site, "remove", original)) === original && addedAndRemoved(site, original) === theirs
    if (backup !== undefined && leadsHere(backup))
      return [...writeIfNew(file, text, backup), { _tag: "Remove", path: backupOf(file) }]
    // A symlink is the user's own, even where we made the file behind it.
    const isOursAlone = isBare(site, theirs) && !isSymlink(file)
    const kept: Change = { _tag: "Keep", path: backupOf(file), why: "the settings have changed since that copy" }
    return [
      isOursAlone ? { _tag: "Remove", path: file } : { _tag: "Write", path: file, content: theirs },
      ...(backup === undefined ? [] : [kept]),
    ]
  })

const planUninstall = (site: Site): Plan =>
  Effect.zipWith(
    planSettingsBack(site),
    planSubagents(site, (file, before) => (before === undefined ? [] : [{ _tag: "Remove", path: file }])),
    (settings, agents) => [...settings, ...agents],
  )

/** Only the command that `install` writes is run. A project's settings could name any program. */
const inspect = ({ file, text = "", setup, wiring }: Site): Effect.Effect<Installation, InputError, Platform> =>
  Effect.gen(function* () {
    const { hooks, switchedOffBy } = yield* setup.format.inspect(withoutMark(text), wiring)
    const hooked = hooks.map(({ event }) => event)
    const events = wiring.events.map(({ event }) => event)
    const onPrompt = hooks.find(({ event, command }) => event === events[0] && command === wiring.command)
    return {
      file,
      hooked,
      unhooked: events.filter((event) => !hooked.includes(event)),
      answers: onPrompt && (yield* answersPrompt(onPrompt.command, onPrompt.event)),
      switchedOffBy,
      userMust: setup.userMust,
    }
  })

const apply = (change: Change): Effect.Effect<void, FileError> => {
  if (change._tag === "Write") return writeAtomically(change.path, change.content, { ...change, durable: true })
  return change._tag === "Remove" ? remove(change.path) : Effect.void
}

const isPresent = (paths: Paths["Type"], host: HostId): Effect.Effect<boolean> =>
  Effect.map(
    Effect.promise(hosts[host].setup),
    ({ setup }) => onPath(setup.program) !== undefined || fs.existsSync(paths[host]),
  )

const scriptsIn = (paths: Paths["Type"]): ReadonlyArray<string> =>
  [...shells.map((shell) => scriptFile(paths, shell)), commandFile(paths)].filter((file) => fs.existsSync(file))

export const layerFiles: Layer.Layer<Installer, never, Paths | Platform> = Layer.effect(
  Installer,
  Effect.gen(function* () {
    const paths = yield* Paths
    const platform = yield* Effect.context<Platform>()
    const at =
      <A>(span: string, use: (site: Site) => Effect.Effect<A, FileError | InputError, Platform>) =>
      (target: Target): Reading<A> =>
        siteOf(paths, target).pipe(Effect.flatMap(use), Effect.provide(platform), Effect.withSpan(span))
    return {
      hostsPresent: Effect.filter(hostIds, (host) => isPresent(paths, host)),
      planInstall: at("Installer.planInstall", (site) => planInstall(paths, site)),
      planUninstall: at("Installer.planUninstall", planUninstall),
      planScriptsRemoval: Effect.sync(() => scriptsIn(paths).map((file) => ({ _tag: "Remove", path: file }))),
      inspect: at("Installer.inspect", inspect),
      apply: (change) => Effect.withSpan(apply(change), "Installer.apply"),
    }
  }),
)
