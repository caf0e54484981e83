/** The router's services, wired together over files or over memory. */
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { FaultLog } from "../../services/router/FaultLog.js"
import { RouteModel } from "../../services/router/model/RouteModel.js"
import { Paths } from "../../services/router/Paths.js"
import { PipelineController } from "../../services/router/pipeline/PipelineController.js"
import { SessionStore } from "../../services/router/pipeline/SessionStore.js"
import { Classifier } from "../../services/router/routing/Classifier.js"
import { RemoteClassifier } from "../../services/router/routing/RemoteClassifier.js"
import { RouterSettings } from "../../services/router/routing/RouterSettings.js"
import { StatsStore } from "../../services/router/StatsStore.js"
import * as RouterSettingsLayers from "./config/routerSettings.js"
import * as FaultLogLayers from "./faultLog.js"
import { foldersIn } from "./folders.js"
import * as RouteModelLayers from "./model/routeModelFile.js"
import * as PipelineControllerLayers from "./pipeline/pipelineController.js"
import * as SessionStoreLayers from "./pipeline/sessionStore.js"
import * as ClassifierLayers from "./routing/classifier.js"
import * as RemoteClassifierLayers from "./routing/remoteClassifier.js"
import * as StatsStoreLayers from "./statsStore.js"

export type Router = PipelineController | Classifier | RouteModel | SessionStore | StatsStore | FaultLog

/** One more service, made with those before it in reach. */
const thenMake =
  <Id, Service, R>(tag: Context.Tag<Id, Service>, make: Effect.Effect<Service, never, R>) =>
  <Made, R0>(
    self: Effect.Effect<Context.Context<Made>, never, R0>,
  ): Effect.Effect<Context.Context<Made | Id>, never, R0 | Exclude<R, Made>> =>
    Effect.flatMap(self, (made) => Effect.map(Effect.provide(make, made), (service) => Context.add(made, tag, service)))

/**
 * The services as the hook runs them: settings, sessions, stats and faults come from the user's folders. The hook takes
 * them with no Layer around them, since memoizing and scoping would take a third of what it adds to Node's start.
 */
export const makeFiles = (
  options?: RouterSettingsLayers.Options,
): Effect.Effect<Context.Context<Router | RouterSettings | Paths>> =>
  Effect.sync(() => Context.make(Paths, foldersIn(process.env))).pipe(
    thenMake(RouterSettings, RouterSettingsLayers.makeFiles(options)),
    thenMake(FaultLog, FaultLogLayers.makeFile),
    thenMake(StatsStore, StatsStoreLayers.makeFile),
    thenMake(SessionStore, SessionStoreLayers.makeFile),
    thenMake(RouteModel, RouteModelLayers.makeFile),
    thenMake(RemoteClassifier, Effect.succeed(RemoteClassifierLayers.overHttp)),
    thenMake(Classifier, ClassifierLayers.makeFromSettings),
    thenMake(PipelineController, PipelineControllerLayers.makeOverGit),
  )

export const layerFiles = (options?: RouterSettingsLayers.Options): Layer.Layer<Router | RouterSettings | Paths> =>
  Layer.effectContext(makeFiles(options))

/** Writes nothing, and reads only the model. */
export const layerMemory = (
  stats?: Parameters<typeof StatsStoreLayers.layerMemory>[0],
): Layer.Layer<Router, never, RouterSettings | Paths> =>
  PipelineControllerLayers.layer.pipe(
    Layer.provideMerge(ClassifierLayers.layerFromSettings),
    Layer.provide(RemoteClassifierLayers.layerHttp),
    Layer.provideMerge(RouteModelLayers.layerFile),
    Layer.provideMerge(SessionStoreLayers.layerMemory),
    Layer.provideMerge(StatsStoreLayers.layerMemory(stats)),
    Layer.provideMerge(FaultLogLayers.layerMemory),
  )
