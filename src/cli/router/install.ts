import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import { findingText } from "../../domain/router/doctor/Finding.js"
import { obstacleFinding } from "../../domain/router/doctor/hostFinding.js"
import { type HostId, hostIds, hosts } from "../../domain/router/hosts/Host.js"
import * as InstallerLayers from "../../layers/router/install/installer.js"
import * as RouterLayers from "../../layers/router/router.js"
import { type Change, Installer, type Target } from "../../services/router/Installer.js"
import { SessionStore } from "../../services/router/pipeline/SessionStore.js"
import { say } from "../output.js"
import { UsageError } from "../UsageError.js"

interface Options {
  /** Undefined for every host. */
  readonly host: HostId | undefined
  readonly project: boolean
  readonly dryRun: boolean
}

const layer = Layer.provideMerge(InstallerLayers.layerFiles, RouterLayers.layerFiles())
type Run<E> = Effect.Effect<void, E, Layer.Layer.Context<typeof layer>>

/** A dry run shows our own command only: the rest of the settings may hold keys. */
const lineOf = (change: Change, dryRun: boolean): string => {
  if (change._tag === "Keep") return `left ${change.path} alone: ${change.why}`
  if (change._tag === "Remove") return `${dryRun ? "would remove" : "removed"} ${change.path}`
  if (!dryRun) return `wrote ${change.path}`
  return `would write ${change.path}${change.command === undefined ? "" : `, with hooks that run\n  ${change.command}`}`
}

const altersAnything = (changes: ReadonlyArray<Change>): boolean => changes.some(({ _tag }) => _tag !== "Keep")

/** Makes and prints the changes. */
const carryOut = (changes: ReadonlyArray<Change>, dryRun: boolean): Effect.Effect<void, FileError, Installer> =>
  Effect.gen(function* () {
    const installer = yield* Installer
    for (const change of changes) {
      if (!dryRun) yield* installer.apply(change)
      yield* say(lineOf(change, dryRun))
    }
  })

interface Done {
  readonly target: Target
  readonly changes: ReadonlyArray<Change>
}

/** Carries out each host's plan. One host's broken settings don't keep the others from theirs. */
const inEach = (
  ids: ReadonlyArray<HostId>,
  { project, dryRun }: Options,
  plan: (target: Target) => Effect.Effect<ReadonlyArray<Change>, ReadError>,
): Effect.Effect<[Array<ReadError>, Array<Done>], never, Installer> =>
  Effect.suspend(() => {
    // In a dry run the hosts' shared scripts stay unwritten, so each host's plan has them again.
    const planned = new Set<string>()
    const onlyNew = (changes: ReadonlyArray<Change>): ReadonlyArray<Change> => {
      const fresh = changes.filter(({ path }) => !planned.has(path))
      for (const { path } of fresh) planned.add(path)
      return fresh
    }
    const targets = ids.map((host) => ({ host, project: project ? process.cwd() : undefined }))
    return Effect.partition(targets, (target) =>
      plan(target).pipe(
        Effect.map(onlyNew),
        Effect.tap((changes) => carryOut(changes, dryRun)),
        Effect.map((changes) => ({ target, changes })),
      ),
    )
  })

const failIfAny = (failures: ReadonlyArray<ReadError>): Effect.Effect<void, UsageError> =>
  failures.length === 0
    ? Effect.void
    : new UsageError({ message: [...new Set(failures.map(({ message }) => message))].join("\n") })

const noneFound = new UsageError({
  message: [
    "found no coding agent on this machine. Install one of these, or name it:",
    ...hostIds.map((id) => `  turnout install ${id.padEnd(10)}${hosts[id].name}`),
  ].join("\n"),
})

/** Says that a host has the hook, and what the user must still do for it to run. */
const sayInstalled = ({ target, changes }: Done): Effect.Effect<void, ReadError, Installer> =>
  Effect.gen(function* () {
    const { name } = hosts[target.host]
    const { file, obstacle, userMust = "Start a new session to use it." } = yield* (yield* Installer).inspect(target)
    if (obstacle !== undefined) {
      yield* say(`turnout is installed in ${name}, but won't run yet.`)
      yield* say(findingText(obstacleFinding(target.host, file, obstacle)))
    } else if (altersAnything(changes)) yield* say(`turnout is installed in ${name}. ${userMust}`)
    else yield* say(`turnout is already installed in ${name}.`)
  })

export const install = (options: Options): Run<UsageError | ReadError> =>
  Effect.gen(function* () {
    const installer = yield* Installer
    const ids = options.host === undefined ? yield* installer.hostsPresent : [options.host]
    if (ids.length === 0) return yield* noneFound
    const [failures, done] = yield* inEach(ids, options, installer.planInstall)
    yield* options.dryRun ? say("Nothing was changed.") : Effect.forEach(done, sayInstalled)
    yield* failIfAny(failures)
  }).pipe(Effect.provide(layer))

/** Names the hooks that the current project has of its own, which an uninstall of the user's doesn't touch. */
const sayProjectHooks = (ids: ReadonlyArray<HostId>): Effect.Effect<void, never, Installer> =>
  Effect.gen(function* () {
    const installer = yield* Installer
    const found = yield* Effect.allSuccesses(ids.map((host) => installer.inspect({ host, project: process.cwd() })))
    const files = found.filter(({ isForProject, hooked }) => isForProject && hooked.length > 0).map(({ file }) => file)
    if (files.length > 0)
      yield* say(`This project has the hook too, in ${files.join(", ")}. Add --project to remove it there.`)
  })

const scriptsGone =
  "The script that every hook runs is removed, so hooks in projects' settings do nothing for you until you install again."

export const uninstall = (options: Options): Run<UsageError | StoreError> =>
  Effect.gen(function* () {
    const { host, project, dryRun } = options
    const installer = yield* Installer
    const ids = host === undefined ? hostIds : [host]
    const [failures, done] = yield* inEach(ids, options, installer.planUninstall)
    const scripts = host === undefined && !project ? yield* installer.planScriptsRemoval : []
    yield* carryOut(scripts, dryRun)
    if (dryRun) return yield* Effect.zipRight(say("Nothing was changed."), failIfAny(failures))

    yield* (yield* SessionStore).forgetTurns
    const names = done.filter(({ changes }) => altersAnything(changes)).map(({ target }) => hosts[target.host].name)
    const settings = `${project ? "this project's" : "your"} settings for ${host ? hosts[host].name : "any coding agent"}`
    if (names.length > 0) yield* say(`turnout is removed from ${names.join(", ")}, with the prompts that it kept.`)
    else if (failures.length === 0 && done.every(({ changes }) => changes.length === 0))
      yield* say(`turnout was not in ${settings}.`)
    if (scripts.length > 0) yield* say(scriptsGone)
    if (!project) yield* sayProjectHooks(ids)
    yield* failIfAny(failures)
  }).pipe(Effect.provide(layer))
