import * as path from "node:path"
import * as Arr from "effect/Array"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import { counted } from "../../domain/base/text/counted.js"
import { type Finding, faultFindings, findingText, note, ok, problem } from "../../domain/router/doctor/Finding.js"
import { hostFinding } from "../../domain/router/doctor/hostFinding.js"
import { hostIds, hosts } from "../../domain/router/hosts/Host.js"
import { remove, writeAtomically } from "../../layers/base/disk.js"
import * as InstallerLayers from "../../layers/router/install/installer.js"
import * as RouterLayers from "../../layers/router/router.js"
import { checkRemote } from "../../layers/router/routing/remoteCall.js"
import { FaultLog } from "../../services/router/FaultLog.js"
import { Installer, type Target } from "../../services/router/Installer.js"
import { RouteModel } from "../../services/router/model/RouteModel.js"
import { Paths } from "../../services/router/Paths.js"
import { storedSessions } from "../../services/router/pipeline/findSessions.js"
import type { SessionStore } from "../../services/router/pipeline/SessionStore.js"
import { RouterSettings } from "../../services/router/routing/RouterSettings.js"
import { StatsStore } from "../../services/router/StatsStore.js"
import { say } from "../output.js"
import { UsageError } from "../UsageError.js"

type Check<R> = Effect.Effect<ReadonlyArray<Finding>, never, R>

const findingsAt = (target: Target): Check<Installer> =>
  Effect.gen(function* () {
    const installer = yield* Installer
    const found = yield* installer.inspect(target)
    return found.hooked.length === 0 ? [] : [hostFinding(target.host, found, yield* installer.tryHook(target))]
  }).pipe(
    Effect.catchAll(({ message }) =>
      Effect.succeed([problem(message, `Mend that file: ${hosts[target.host].name} reads its hooks from it.`)]),
    ),
  )

const installations: Check<Installer> = Effect.gen(function* () {
  const targets = hostIds.flatMap((host) => [undefined, process.cwd()].map((project) => ({ host, project })))
  const findings = yield* Effect.forEach(targets, findingsAt)
  const all = findings.flat()
  return all.length > 0
    ? all
    : [note("no host has the hook in its settings", "Run turnout install, unless you use the plugin.")]
})

const settings: Check<RouterSettings> = Effect.map(RouterSettings, ({ problems, strategy, language }) => [
  ...problems.map(({ message }) =>
    problem(message, "Until that is mended, the hook goes on with the built-in setting."),
  ),
  ok(`strategy ${strategy}, language ${language}`),
  ...(process.env.TURNOUT_DISABLE ? [note("TURNOUT_DISABLE is set", "While it is 1, the hook does nothing.")] : []),
])

const remoteLayer: Check<RouterSettings> = Effect.flatMap(RouterSettings, ({ remote }) =>
  remote === undefined
    ? Effect.succeed([ok("no remote layer: no prompt leaves this machine through turnout")])
    : Effect.match(checkRemote(remote), {
        onSuccess: () => [ok(`remote layer ${remote.backend}: set up, and not called by this check`)],
        onFailure: ({ message }) => [problem(message, "Until then the agent gets the table.")],
      }),
)

const model: Check<RouteModel> = Effect.match(
  Effect.flatMap(RouteModel, ({ status }) => status),
  {
    onSuccess: ({ inUse, damage }) =>
      Option.isSome(damage)
        ? [
            problem(
              `${damage.value.message}, so the shipped model is used`,
              "Run turnout learn again, or turnout forget.",
            ),
          ]
        : [ok(`the ${inUse} model is in use`)],
    onFailure: ({ message }) => [problem(message, "Install the package again.")],
  },
)

const folder: Check<Paths> = Effect.flatMap(Paths, ({ turnout }) => {
  const probe = path.join(turnout, "sessions", ".probe")
  return Effect.match(Effect.zipRight(writeAtomically(probe, "probe"), remove(probe)), {
    onSuccess: () => [ok(`${turnout} can be written`)],
    onFailure: ({ message }) => [
      problem(message, "No pipeline gets past its first stage. Mend that, or set TURNOUT_HOME."),
    ],
  })
})

const storedProblem = (error: StoreError): Finding =>
  problem(
    error.message,
    error._tag === "InputError"
      ? "Delete it, or let the hook replace it at its next write."
      : "Until then the hook goes on without it.",
  )

const storedFiles: Check<StatsStore | SessionStore> = Effect.gen(function* () {
  const [badStats] = yield* Effect.partition(["rules", "own"] as const, (yield* StatsStore).read)
  const badSessions = yield* Effect.match(storedSessions, {
    onSuccess: ({ unreadable }) => unreadable,
    onFailure: (error) => [error],
  })
  return [...badStats, ...badSessions].map(storedProblem)
})

const faults: Check<FaultLog> = Effect.zipWith(
  Effect.flatMap(FaultLog, ({ recent }) => recent),
  Clock.currentTimeMillis,
  faultFindings,
)

const layer = Layer.provideMerge(InstallerLayers.layerFiles, RouterLayers.layerFiles())

export const doctor = (): Effect.Effect<void, UsageError, Layer.Layer.Context<typeof layer>> =>
  Effect.gen(function* () {
    const checks = yield* Effect.all([installations, settings, remoteLayer, model, folder, storedFiles, faults])
    // Run in the home folder, the project's settings are the user's too.
    const findings = Arr.dedupeWith(checks.flat(), (one, other) => one.text === other.text)
    yield* say(findings.map(findingText).join("\n"))
    const { length } = findings.filter(({ level }) => level === "problem")
    if (length > 0) return yield* new UsageError({ message: `${counted(length, "problem")} to mend` })
  }).pipe(Effect.provide(layer))
