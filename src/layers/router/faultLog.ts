import * as fs from "node:fs"
import * as path from "node:path"
import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Option from "effect/Option"
import * as Ref from "effect/Ref"
import { head } from "../../domain/base/text/clip.js"
import type { Fault } from "../../domain/router/doctor/Fault.js"
import { isFault } from "../../domain/router/guards.js"
import { parseRow } from "../../domain/router/hosts/RawEvent.js"
import { storedFormat } from "../../domain/router/storedFormat.js"
import { FaultLog } from "../../services/router/FaultLog.js"
import { Paths } from "../../services/router/Paths.js"
import { makeFolder, ownerOnly, readText } from "../base/disk.js"

/** Past this the log starts again, and only the one before it is kept. */
const largestBytes = 64 * 1024
const longestMessage = 600

const faultNow = (area: Fault["area"], message: string): Effect.Effect<Fault> =>
  Effect.map(Clock.currentTimeMillis, (at) => ({ at, area, message: head(message, longestMessage) }))

/** A line that a kill cut short is passed over. */
const faultsIn = (file: string): Effect.Effect<ReadonlyArray<Fault>> =>
  readText(file).pipe(
    Effect.map(Option.getOrElse(() => "")),
    Effect.orElseSucceed(() => ""),
    Effect.map((text) => text.split("\n").map(parseRow).filter(isFault)),
  )

export const makeFile: Effect.Effect<FaultLog["Type"], never, Paths> = Effect.map(Paths, ({ turnout }) => {
  const file = path.join(turnout, "faults.jsonl")
  const earlier = path.join(turnout, "faults.1.jsonl")
  const append = (fault: Fault): void => {
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > largestBytes) fs.renameSync(file, earlier)
    fs.appendFileSync(file, `${JSON.stringify({ format: storedFormat, ...fault })}\n`, { mode: ownerOnly })
  }
  return {
    record: (area, message) =>
      makeFolder(turnout).pipe(
        Effect.zipRight(faultNow(area, message)),
        Effect.flatMap((fault) => Effect.try(() => append(fault))),
        Effect.ignore,
      ),
    recent: Effect.suspend(() => Effect.zipWith(faultsIn(earlier), faultsIn(file), (old, fresh) => [...old, ...fresh])),
  }
})

export const layerFile: Layer.Layer<FaultLog, never, Paths> = Layer.effect(FaultLog, makeFile)

export const layerMemory: Layer.Layer<FaultLog> = Layer.effect(
  FaultLog,
  Effect.map(Ref.make<ReadonlyArray<Fault>>([]), (faults) => ({
    record: (area, message) =>
      Effect.flatMap(faultNow(area, message), (fault) => Ref.update(faults, (all) => [...all, fault])),
    recent: Ref.get(faults),
  })),
)
