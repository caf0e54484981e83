import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { FileError } from "../../domain/base/files/FileError.js"
import type { ReadError } from "../../domain/base/files/InputError.js"
import type { StoreError } from "../../domain/base/files/StoreError.js"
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

/** Makes and prints the changes, and says whether there were any. */
const carryOut = (changes: ReadonlyArray<Change>, dryRun: boolean): Effect.Effect<boolean, FileError, Installer> =>
  Effect.gen(function* () {
    const installer = yield* Installer
    for (const change of changes) {
      if (!dryRun) yield* installer.apply(change)
      yield* say(lineOf(change, dryRun))
    }
    return changes.some(({ _tag }) => _tag !== "Keep")
  })

/** Carries out each host's plan. One host's broken settings don't keep the others from theirs. */
const inEach = (
  ids: ReadonlyArray<HostId>,
  { project, dryRun }: Options,
  plan: (target: Target) => Effect.Effect<ReadonlyArray<Change>, ReadError>,
): Effect.Effect<[Array<ReadError>, Array<{ readonly host: HostId; readonly changed: boolean }>], never, Installer> =>
  Effect.suspend(() => {
    // In a dry run the hosts' shared scripts stay unwritten, so each host's plan has them again.
    const planned = new Set<string>()
    const onlyNew = (changes: ReadonlyArray<Change>): ReadonlyArray<Change> => {
      const fresh = changes.filter(({ path }) => !planned.has(path))
      for (const { path } of fresh) planned.add(path)
      return fresh
    }
    return Effect.partition(ids, (host) =>
      plan({ host, project: project ? process.cwd() : undefined }).pipe(
        Effect.flatMap((changes) => carryOut(onlyNew(changes), dryRun)),
        Effect.map((changed) => ({ host, changed })),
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

export const install = (options: Options): Run<UsageError> =>
  Effect.gen(function* () {
    const installer = yield* Installer
    const ids = options.host === undefined ? yield* installer.hostsPresent : [options.host]
    if (ids.length === 0) return yield* noneFound
    const [failures, done] = yield* inEach(ids, options, installer.planInstall)
    for (const { host, changed } of options.dryRun ? [] : done) {
      const { name, setup } = hosts[host]
      const { userMust = "Start a new session to use it." } = (yield* Effect.promise(setup)).setup
      yield* say(changed ? `turnout is installed in ${name}. ${userMust}` : `turnout is already installed in ${name}.`)
    }
    if (options.dryRun) yield* say("Nothing was changed.")
    yield* failIfAny(failures)
  }).pipe(Effect.provide(layer))

export const uninstall = (options: Options): Run<UsageError | StoreError> =>
  Effect.gen(function* () {
    const { host, project, dryRun } = options
    const installer = yield* Installer
    const [failures, done] = yield* inEach(host === undefined ? hostIds : [host], options, installer.planUninstall)
    if (host === undefined && !project) yield* carryOut(yield* installer.planScriptsRemoval, dryRun)
    if (!dryRun) yield* (yield* SessionStore).forgetTurns
    const names = done.filter(({ changed }) => changed).map((one) => hosts[one.host].name)
    const settings = `${project ? "this project's" : "your"} settings for ${host ? hosts[host].name : "any coding agent"}`
    if (dryRun) yield* say("Nothing was changed.")
    else if (names.length > 0) yield* say(`turnout is removed from ${names.join(", ")}, with the prompts that it kept.`)
    else if (failures.length === 0) yield* say(`turnout was not in ${settings}.`)
    yield* failIfAny(failures)
  }).pipe(Effect.provide(layer))
