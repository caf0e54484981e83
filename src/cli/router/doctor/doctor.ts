import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { counted } from "../../../domain/base/text/counted.js"
import { findingText } from "../../../domain/router/doctor/Finding.js"
import * as InstallerLayers from "../../../layers/router/install/installer.js"
import * as RouterLayers from "../../../layers/router/router.js"
import { say } from "../../output.js"
import { checks } from "./checks.js"

class Unwell extends Data.TaggedError("Unwell")<{ readonly problems: number }> {
  override get message(): string {
    return `${counted(this.problems, "problem")} to mend`
  }
}

const layer = Layer.provideMerge(InstallerLayers.layerFiles, RouterLayers.layerFiles())

export const doctor: Effect.Effect<void, Unwell, Layer.Layer.Context<typeof layer>> = Effect.gen(function* () {
  const findings = yield* checks
  // Run in the home folder, the project's settings are the user's too.
  yield* say([...new Set(findings.map(findingText))].join("\n"))
  const { length } = findings.filter(({ level }) => level === "problem")
  if (length > 0) return yield* new Unwell({ problems: length })
}).pipe(Effect.provide(layer))
