import * as Layer from "effect/Layer"
import type { StoreError } from "../../domain/base/files/StoreError.js"
import type { SetupError } from "../../domain/classifier/remote/SetupError.js"
import { ExportedClassifier } from "../../services/study/export/ExportedClassifier.js"
import { openExport } from "../../services/study/export/openExport.js"
import { layerHttp } from "../classifier/httpClient.js"
import * as ExportStoreLayers from "./exportStore.js"
import * as RemoteAnswersLayers from "./remoteAnswers.js"

/** The classifier in a file that `turnout study export` wrote. A remote one reads its key from the environment. */
export const layerFile = (file: string): Layer.Layer<ExportedClassifier, StoreError | SetupError> =>
  Layer.scoped(ExportedClassifier, openExport(file)).pipe(
    Layer.provide([ExportStoreLayers.layerFiles, Layer.provide(RemoteAnswersLayers.layerLive, layerHttp)]),
  )
