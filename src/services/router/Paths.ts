import * as Context from "effect/Context"
import type { HostId } from "../../domain/router/hosts/Host.js"

/** The folders of user-level files: turnout's, which is `TURNOUT_HOME` or `~/.turnout`, and each host's. */
export class Paths extends Context.Tag("turnout/Paths")<Paths, Readonly<Record<"turnout" | HostId, string>>>() {}
