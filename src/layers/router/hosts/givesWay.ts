import * as fs from "node:fs"
import * as Effect from "effect/Effect"
import * as Either from "effect/Either"
import * as Option from "effect/Option"
import { readJsonc } from "../../../domain/base/files/jsonc.js"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import { type RawEvent, valueAt } from "../../../domain/router/hosts/RawEvent.js"
import { runsHook, shells } from "../../../domain/router/install/hookCommand.js"
import type { Paths } from "../../../services/router/Paths.js"
import { readSmall } from "../../base/disk.js"
import { hookFilePath, scriptFile } from "./locations.js"

/** Settings may lack an event, if an earlier version wrote them. A plugin, which is no JSON, has them all. */
const runsHookOn = (event: string, bytes: Buffer): boolean =>
  runsHook(bytes.toString()) &&
  Either.match(readJsonc(bytes, ""), {
    onLeft: () => true,
    onRight: ({ value }) => runsHook(JSON.stringify(valueAt(value, "hooks", event) ?? [])),
  })

/**
 * Whether another copy of the hook handles this event, since a host runs every copy that it is given. The user's own
 * goes before a project's, and that before the plugin's. `origin` is `--project` or `--plugin` for those two.
 */
export const givesWay = (
  paths: Paths["Type"],
  host: HostId,
  raw: RawEvent,
  origin: string | undefined,
): Effect.Effect<boolean> => {
  // A teammate's entry does nothing for a user who never ran `install`.
  if (origin === undefined || !shells.some((shell) => fs.existsSync(scriptFile(paths, shell))))
    return Effect.succeed(false)
  const project = process.env[hosts[host].projectVariable ?? ""] ?? raw.cwd ?? undefined
  return Effect.exists(origin === "--plugin" ? [undefined, project] : [undefined], (place) =>
    readSmall(hookFilePath(paths, host, place)).pipe(
      Effect.map(Option.exists((bytes) => runsHookOn(raw.hook_event_name, bytes))),
      Effect.orElseSucceed(() => false),
    ),
  )
}
