import * as Effect from "effect/Effect"
import type { ReadError } from "../../../domain/base/files/InputError.js"
import { type LabellingSession, press } from "../../../domain/study/labelling/LabellingSession.js"
import { screen } from "../../../domain/study/labelling/screen.js"
import { LabelScreen } from "./LabelScreen.js"
import type { LabelFile } from "./labelFile.js"

/** Runs a session until the person stops, and gives its end. A label is saved before the next turn is drawn. */
export const runSession = (
  file: LabelFile,
  session: LabellingSession,
): Effect.Effect<LabellingSession, ReadError, LabelScreen> =>
  Effect.gen(function* () {
    const page = yield* LabelScreen
    for (let now = session; ; ) {
      const { lines, scroll } = screen(now, yield* page.size)
      yield* page.draw(lines)
      const result = press({ ...now, scroll }, yield* page.key)
      if (result.save) yield* file.save([result.save])
      if (result.session === undefined) return now
      now = result.session
    }
  })
