import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { UncommittedFiles } from "../../../services/router/check/UncommittedFiles.js"
import { fromLatin1, gitIn, itemsOf } from "./git.js"

const status = ["--no-optional-locks", "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all"]

/** Git puts two letters of status and a space before each name. */
export const layerGit: Layer.Layer<UncommittedFiles> = Layer.succeed(UncommittedFiles, {
  list: (root) =>
    gitIn(root)(status).pipe(
      Effect.map((output) => itemsOf(fromLatin1(output)).map((item) => item.slice(3))),
      Effect.withSpan("UncommittedFiles.list"),
    ),
})
