import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { counted } from "../../../domain/base/text/counted.js"
import { findingText } from "../../../domain/router/doctor/Finding.js"
import * as InstallerLayers from "../../../layers/router/install/installer.js"
import * as RouterLayers from "../../../layers/router/router.js"
import { say } from "../../output.js"
import { UsageError } from "../../UsageError.js"
import { checks } from "./checks.js"

const layer = Layer.provideMerge(InstallerLayers.layerFiles, RouterLayers.layerFiles())

export const doctor = (): Effect.Effect<void, UsageError, Layer.Layer.Context<typeof layer>> =>
  Effect.gen(function* () {
    const findings = yield* checks
    // Run in the home folder, the project's settings are the user's too.
    yield* say([...new Set(findings.map(findingText))].join("\n"))
    const { length } = findings.filter(({ level }) => level === "problem")
    if (length > 0) return yield* new UsageError({ message: `${counted(length, "problem")} to mend` })
  }).pipe(Effect.provide(layer))
