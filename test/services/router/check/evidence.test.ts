import { describe, expect, it } from "@effect/vitest"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as TestClock from "effect/TestClock"
import { receiptFor, receiptLine, receiptsIn } from "../../../../src/domain/router/check/Receipt.js"
import * as WorkingTreeLayers from "../../../../src/layers/router/check/workingTreeMemory.js"
import { evidenceOf } from "../../../../src/services/router/check/evidence.js"
import { WorkingTree } from "../../../../src/services/router/check/WorkingTree.js"

const npmProject = () => new Map([["package.json", '{"scripts":{"test":"node --test"}}']])
const over = (files: Map<string, string>) => Effect.provide(WorkingTreeLayers.layerMemory(files))

const check = (passed: boolean, command = "npm test", partial = false) =>
  Effect.flatMap(WorkingTree, (tree) => tree.digest(".")).pipe(
    Effect.map((digest) => receiptLine(receiptFor({ passed, command, partial }, digest))),
  )

const evidenceIn = (reply: string, teamCommands: Array<string> = []) =>
  Effect.flatMap(WorkingTree, (tree) => evidenceOf(tree, { cwd: ".", teamCommands }, receiptsIn(reply)))

describe("a receipt", () => {
  it.effect("tells the verdict, the command and whether the run was partial", () =>
    Effect.gen(function* () {
      expect(yield* evidenceIn(yield* check(true))).toEqual({ _tag: "Passed", command: "npm test", partial: false })
      expect(yield* evidenceIn(yield* check(false, "cargo test", true))).toEqual({
        _tag: "Failed",
        command: "cargo test",
        partial: true,
      })
    }).pipe(over(npmProject())),
  )

  it.effect("is stale after an edit of code, and with its verdict rewritten", () => {
    const files = npmProject()
    return Effect.gen(function* () {
      const stale = { _tag: "Stale", command: "npm test" }
      expect(yield* evidenceIn((yield* check(false)).replace("fail", "pass"))).toEqual(stale)
      const receipt = yield* check(true)
      files.set("index.js", "changed")
      expect(yield* evidenceIn(receipt)).toEqual(stale)
    }).pipe(over(files))
  })

  it.effect("counts by the last one that fits, in whatever markdown", () =>
    Effect.gen(function* () {
      const reply = `${yield* check(true)}\nAgain: **\`${yield* check(false)}\`**\n[turnout: check pass 00000000]`
      expect(yield* evidenceIn(reply)).toMatchObject({ _tag: "Failed" })
    }).pipe(over(npmProject())),
  )

  it.effect("of the usual command doesn't stand in for the team's", () =>
    Effect.gen(function* () {
      const team = ["npm run lint", "npm test"]
      expect(yield* evidenceIn(yield* check(true), team)).toMatchObject({ _tag: "Stale" })
      expect(yield* evidenceIn(yield* check(true, "npm run lint && npm test"), team)).toMatchObject({ _tag: "Passed" })
    }).pipe(over(npmProject())),
  )
})

it.effect("with no receipt, the agent is to blame only where a command is known", () =>
  Effect.gen(function* () {
    expect(yield* over(npmProject())(evidenceIn("done"))).toEqual({ _tag: "Missing", command: "npm test" })
    expect(yield* over(new Map())(evidenceIn("done"))).toEqual({ _tag: "Unavailable", reason: "no-command" })
  }),
)

it.effect("a git that never answers leaves the stage unchecked", () =>
  Effect.gen(function* () {
    const waiting = yield* Effect.fork(evidenceIn("done", ["make"]))
    yield* TestClock.adjust("5 seconds")
    expect(yield* Fiber.join(waiting)).toEqual({ _tag: "Unavailable", reason: "git-slow" })
  }).pipe(Effect.provide(Layer.mock(WorkingTree, { digest: () => Effect.never }))),
)
