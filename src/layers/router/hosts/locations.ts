import * as fs from "node:fs"
import * as path from "node:path"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { readJsonc } from "../../../domain/base/files/jsonc.js"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import { valueAt } from "../../../domain/router/hosts/RawEvent.js"
import { runsHook, type Shell, scriptName, shells } from "../../../domain/router/install/hookCommand.js"
import type { Paths } from "../../../services/router/Paths.js"
import { readSmall } from "../../base/disk.js"
import { packageRoot } from "../../base/packageRoot.js"

/** The file that holds a host's hooks: the user's, or that of the given project. */
export const hookFilePath = (paths: Paths["Type"], host: HostId, project: string | undefined): string =>
  project === undefined
    ? path.join(paths[host], hosts[host].hookFile.user)
    : path.join(project, hosts[host].hookFile.project)

export const scriptFile = (paths: Paths["Type"], shell: Shell): string =>
  path.join(paths.turnout, "bin", scriptName(shell))

export const commandFile = (paths: Paths["Type"]): string => path.join(paths.turnout, "bin", "turnout")

export const entryPoint = (command: "turnout" | "turnout-hook"): string =>
  path.join(packageRoot, "dist", "bin", `${command}.cjs`)

/** The file that the PATH has under a program's name. npm gives each of its commands such a file on Windows too. */
export const onPath = (program: string): string | undefined =>
  (process.env.PATH ?? "")
    .split(path.delimiter)
    .filter((folder) => path.isAbsolute(folder))
    .map((folder) => path.join(folder, program))
    .find((file) => fs.existsSync(file))

/** Settings may lack an event, if an earlier version wrote them. A plugin, which is no JSON, has them all. */
const runsHookOn = (event: string, bytes: Buffer): boolean =>
  runsHook(bytes.toString()) &&
  Either.match(readJsonc(bytes, ""), {
    onLeft: () => true,
    onRight: ({ value }) => runsHook(JSON.stringify(valueAt(value, "hooks", event) ?? [])),
  })

/** Whether the settings of any of these places run the hook on an event. */
export const isHookedIn = (
  paths: Paths["Type"],
  host: HostId,
  event: string,
  projects: ReadonlyArray<string | undefined>,
): Effect.Effect<boolean> =>
  // A teammate's entry does nothing for a user who never ran `install`.
  shells.some((shell) => fs.existsSync(scriptFile(paths, shell)))
    ? Effect.exists(projects, (project) =>
        readSmall(hookFilePath(paths, host, project)).pipe(
          Effect.map(Option.exists((bytes) => runsHookOn(event, bytes))),
          Effect.orElseSucceed(() => false),
        ),
      )
    : Effect.succeed(false)
