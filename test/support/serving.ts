import * as Effect from "effect/Effect"
import { onTestFinished } from "vitest"
import { type Handler, modelServer } from "./modelServer.js"

/** A model server for the length of a scope. */
export const serving = (handler?: Handler) =>
  Effect.acquireRelease(
    Effect.promise(() => modelServer(handler)),
    (server) => Effect.promise(server.close),
  )

/** A model server for the length of a plain test. */
export const serve = async (handler?: Handler) => {
  const server = await modelServer(handler)
  onTestFinished(server.close)
  return server
}
