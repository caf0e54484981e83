/** The router's services, wired together over files or over memory. */
import * as Layer from "effect/Layer"
import type { FaultLog } from "../services/FaultLog.js"
import type { RouteModel } from "../services/model/RouteModel.js"
import type { Paths } from "../services/Paths.js"
import type { PipelineController } from "../services/pipeline/PipelineController.js"
import type { SessionStore } from "../services/pipeline/SessionStore.js"
import type { Classifier } from "../services/routing/Classifier.js"
import type { RouterSettings } from "../services/routing/RouterSettings.js"
import type { StatsStore } from "../services/stats/StatsStore.js"
import * as FaultLogLayers from "./faults/faultLog.js"
import * as RouteModelLayers from "./model/routeModelFile.js"
import * as ControllerLayers from "./pipeline/pipelineController.js"
import * as SessionStoreLayers from "./pipeline/sessionStore.js"
import * as ClassifierLayers from "./routing/classifier.js"
import * as RemoteLayers from "./routing/remoteClassifier.js"
import * as StatsStoreLayers from "./stats/statsStore.js"

export type Stores = SessionStore | StatsStore | FaultLog
export type Router = PipelineController | Classifier | RouteModel | Stores

const overStores: Layer.Layer<
  Exclude<Router, Stores>,
  never,
  Stores | RouterSettings | Paths
> = ControllerLayers.layer.pipe(
  Layer.provideMerge(ClassifierLayers.layerFromSettings),
  Layer.provide(RemoteLayers.layerHttp),
  Layer.provideMerge(RouteModelLayers.layerFile),
)

/** As the hook runs: sessions, stats and faults are kept in the user's folders. */
export const layerFiles: Layer.Layer<Router, never, RouterSettings | Paths> = overStores.pipe(
  Layer.provideMerge(SessionStoreLayers.layerFile),
  Layer.provideMerge(StatsStoreLayers.layerFile),
  Layer.provideMerge(FaultLogLayers.layerFile),
)

/** Writes nothing, and reads only the model. */
export const layerMemory = (
  stats?: Parameters<typeof StatsStoreLayers.layerMemory>[0],
): Layer.Layer<Router, never, RouterSettings | Paths> =>
  overStores.pipe(
    Layer.provideMerge(SessionStoreLayers.layerMemory),
    Layer.provideMerge(StatsStoreLayers.layerMemory(stats)),
    Layer.provideMerge(FaultLogLayers.layerMemory),
  )
