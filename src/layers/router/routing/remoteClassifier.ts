import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { RemoteClassifier, RemoteFailed } from "../../../services/router/routing/RemoteClassifier.js"

/** For loading, calling and retrying together: the user is waiting. */
const budgetSeconds = 3

/** Loads the HTTP clients at the first call, so a user who never turns the remote layer on never pays for them. */
export const overHttp: RemoteClassifier["Type"] = {
  pick: (remote, request) =>
    Effect.promise(() => import("./remoteCall.js")).pipe(
      Effect.flatMap(({ askRemote }) => askRemote(remote, request)),
      Effect.timeoutFail({
        duration: budgetSeconds * 1000,
        onTimeout: () => new RemoteFailed({ backend: remote.backend, reason: `no answer in ${budgetSeconds} s` }),
      }),
    ),
}

export const layerHttp: Layer.Layer<RemoteClassifier> = Layer.succeed(RemoteClassifier, overHttp)
