import * as Effect from "effect/Effect"
import { receiptFor, receiptLine } from "../../src/domain/router/check/Receipt.js"
import { WorkingTree } from "../../src/services/router/check/WorkingTree.js"

/** A project whose test command is `npm test`. */
export const npmProject = { "package.json": '{"scripts":{"test":"vitest"}}' }

/** The last line of a `turnout check` on the project as it is now. */
export const receipt = (passed: boolean, command = "npm test", partial = false) =>
  Effect.flatMap(WorkingTree, (tree) => tree.digest(".")).pipe(
    Effect.map((digest) => receiptLine(receiptFor({ passed, command, partial }, digest))),
  )
