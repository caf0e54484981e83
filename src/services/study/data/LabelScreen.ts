import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { Key } from "../../../domain/study/labelling/LabellingSession.js"
import type { Line, Size } from "../../../domain/study/labelling/screen.js"

/** Where a person labels: a page that is drawn whole, and the keys that they press. */
export class LabelScreen extends Context.Tag("turnout/LabelScreen")<
  LabelScreen,
  {
    readonly size: Effect.Effect<Size>
    readonly draw: (lines: ReadonlyArray<Line>) => Effect.Effect<void>
    /** Waits for a key. Once there can be no more, it is `stop`. */
    readonly key: Effect.Effect<Key>
  }
>() {}
