import * as Effect from "effect/Effect"
import type { FileError } from "../../../domain/base/files/FileError.js"
import type { InputError } from "../../../domain/base/files/InputError.js"
import { press, type Sitting } from "../../../domain/study/labelling/LabellingSession.js"
import { screen } from "../../../domain/study/labelling/screen.js"
import { LabelScreen } from "./LabelScreen.js"
import type { LabelFile } from "./labelFile.js"

/** Runs a sitting until the person stops, and gives its end. A label is saved before the next turn is drawn. */
export const sit = (file: LabelFile, sitting: Sitting): Effect.Effect<Sitting, InputError | FileError, LabelScreen> =>
  Effect.gen(function* () {
    const page = yield* LabelScreen
    for (let now = sitting; ; ) {
      const { lines, scroll } = screen(now, yield* page.size)
      yield* page.draw(lines)
      const step = press({ ...now, scroll }, yield* page.key)
      if (step.save) yield* file.save([step.save])
      if (step.sitting === undefined) return now
      now = step.sitting
    }
  })
