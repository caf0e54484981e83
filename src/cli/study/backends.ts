/** The list of backends. It lies here since one of them is the router, which the study itself may not import. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import type { Study } from "../../domain/study/file/Study.js"
import type { Side } from "../../domain/study/run/Plan.js"
import type { Paths } from "../../services/router/Paths.js"
import { type Backend, Backends, type OpenError } from "../../services/study/Backend.js"
import { columnBackend } from "../../services/study/backends/column.js"
import { localBackend } from "../../services/study/backends/local.js"
import { remoteBackend } from "../../services/study/backends/remote.js"
import type { RemoteAnswers } from "../../services/study/RemoteAnswers.js"
import type { StudyFiles } from "../../services/study/StudyFiles.js"
import type { Trainer } from "../../services/study/Trainer.js"
import { routerBackend } from "./routerBackend.js"

type Needs = RemoteAnswers | StudyFiles | Trainer | Paths

const open = (study: Study, side: Side): Effect.Effect<Backend, OpenError, Needs | Scope.Scope> => {
  const { spec } = side
  if (spec.backend === "column") return Effect.succeed(columnBackend(study, spec, side.rounds[0]?.rows ?? []))
  if (spec.backend === "local") return localBackend(study, side, spec)
  if (spec.backend === "router") return routerBackend(study, spec)
  return remoteBackend(study, side, spec)
}

export const layerBackends: Layer.Layer<Backends, never, Needs> = Layer.effect(
  Backends,
  Effect.map(Effect.context<Needs>(), (needs) => ({
    open: (study, side) =>
      open(study, side).pipe(
        Effect.mapInputContext((caller: Context.Context<Scope.Scope>) => Context.merge(needs, caller)),
        Effect.withSpan("Backends.open", { attributes: { backend: side.spec.backend } }),
      ),
  })),
)
