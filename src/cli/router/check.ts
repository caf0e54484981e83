import * as path from "node:path"
import * as Arr from "effect/Array"
import * as Duration from "effect/Duration"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type { ReadError } from "../../domain/base/files/InputError.js"
import { printable } from "../../domain/base/text/printable.js"
import { isDocument } from "../../domain/router/check/documents.js"
import { type CheckRun, nameOfAll, receiptFor, receiptLine } from "../../domain/router/check/Receipt.js"
import { findTestCommand, type TestCommand } from "../../domain/router/check/testCommand.js"
import * as ProgramRunnerLayers from "../../layers/router/check/programRunner.js"
import * as UncommittedFilesLayers from "../../layers/router/check/uncommittedFiles.js"
import * as WorkingTreeLayers from "../../layers/router/check/workingTreeGit.js"
import * as RouterSettingsLayers from "../../layers/router/config/routerSettings.js"
import { commandsBelow } from "../../services/router/check/evidence.js"
import { type NotStarted, type Program, ProgramRunner } from "../../services/router/check/ProgramRunner.js"
import { UncommittedFiles } from "../../services/router/check/UncommittedFiles.js"
import { WorkingTree } from "../../services/router/check/WorkingTree.js"
import type { Paths } from "../../services/router/Paths.js"
import { RouterSettings } from "../../services/router/routing/RouterSettings.js"
import { say, warn } from "../output.js"
import { UsageError } from "../UsageError.js"

/** A program to run, and what to call it in the output. */
interface Check extends Program {
  readonly name: string
}

interface Plan {
  readonly checks: ReadonlyArray<Check>
  /** The tests of the changed packages that these checks don't reach. */
  readonly leftOut: ReadonlyArray<TestCommand>
}

type Failure = UsageError | ReadError | NotStarted

const noCommand = new UsageError({
  message: [
    "found no test command here, so nothing was checked.",
    "It looks for a test script in package.json that ends by itself, for Cargo, Go, pytest, Maven, Gradle and .NET,",
    'and for a test target of make. Name your own in .turnout.json: { "check": ["./run-tests.sh"] }',
  ].join("\n"),
})

const commandLine = ({ folder, name }: TestCommand): string => `  ${printable(path.relative(".", folder))}: ${name}`

/** Only the caller knows which package the change is in. The advice comes last, so that it survives `| tail`. */
const onlyBelow = (commands: ReadonlyArray<TestCommand>): UsageError =>
  new UsageError({
    message: [
      "this folder has no test command, so nothing was checked. These below it have one:",
      ...commands.map(commandLine),
      "Run turnout check in the folder that the change is in.",
    ].join("\n"),
  })

/** Whether a fault in the settings may have cost the team its `check`. A weaker check must not run in its place. */
const hidesTeamCheck = (problem: ReadError): boolean =>
  problem._tag === "FileError"
    ? problem.path.endsWith(".turnout.json")
    : problem.file.endsWith(".turnout.json") && /^check/.test(problem.field ?? "check")

const planOf = (
  narrowing: ReadonlyArray<string>,
): Effect.Effect<Plan, Failure, RouterSettings | WorkingTree | UncommittedFiles> =>
  Effect.gen(function* () {
    const { check: team, problems } = yield* RouterSettings
    for (const problem of problems) yield* hidesTeamCheck(problem) ? problem : warn(problem.message)
    if (team === undefined) {
      const tree = yield* WorkingTree
      const found = findTestCommand(yield* tree.foldersUpFrom("."), narrowing)
      if (found !== undefined) return { checks: [found], leftOut: yield* packagesLeftOut(found.folder) }
      const below = yield* commandsBelow(tree, ".")
      return yield* below.length > 0 ? onlyBelow(below) : noCommand
    }
    if (narrowing.length > 0) {
      return yield* new UsageError({
        message: "the check commands of .turnout.json take no arguments. Run turnout check alone",
      })
    }
    const checks = team.commands.map((line) => ({ name: line, words: ["/bin/sh", "-c", line], folder: team.folder }))
    return { checks, leftOut: [] }
  })

/** The test commands of the other packages that have uncommitted code, which a run in this folder leaves untested. */
const packagesLeftOut = (
  folder: string,
): Effect.Effect<ReadonlyArray<TestCommand>, never, WorkingTree | UncommittedFiles> =>
  Effect.gen(function* () {
    const tree = yield* WorkingTree
    const root = (yield* tree.foldersUpFrom(folder)).at(-1)?.path ?? folder
    if (root === folder) return []
    const code = (yield* (yield* UncommittedFiles).list(root)).filter((file) => !isDocument(file))
    const outside = code.map((file) => path.join(root, file)).filter((file) => !file.startsWith(folder + path.sep))
    const found = yield* Effect.forEach(new Set(outside.map((file) => path.dirname(file))), (changed) =>
      Effect.map(tree.foldersUpFrom(changed), (folders) => findTestCommand(folders) ?? []),
    )
    return Arr.dedupeWith(found.flat(), (one, other) => one.folder === other.folder)
  }).pipe(Effect.orElseSucceed(() => []))

/** Runs the checks in order until one fails, and gives the last exit code. */
const runInOrder = (checks: ReadonlyArray<Check>, note: string): Effect.Effect<number, NotStarted, ProgramRunner> =>
  Effect.gen(function* () {
    const runner = yield* ProgramRunner
    for (const check of checks) {
      const [took, code] = yield* Effect.timed(runner.run(check))
      const verdict = code === 0 ? "passed" : `failed with exit code ${code}`
      // The program writes straight to our stdout, and its last line may be unfinished.
      yield* say(`\n${check.name}${note}: ${verdict} in ${Math.ceil(Duration.toSeconds(took))} s`)
      if (code !== 0) return code
    }
    return 0
  })

/** The tree is read after the run, so that files which the tests write don't void their own receipt. */
const printReceipt = (run: CheckRun): Effect.Effect<void, never, WorkingTree> =>
  Effect.flatMap(WorkingTree, (tree) => tree.digest(".")).pipe(
    Effect.flatMap((digest) => say(receiptLine(receiptFor(run, digest)))),
    Effect.catchAll(({ message }) => warn(`no receipt: ${message}`)),
  )

export const check = ({
  narrowing,
}: {
  readonly narrowing: ReadonlyArray<string>
}): Effect.Effect<void, Failure, Paths> =>
  Effect.gen(function* () {
    const { checks, leftOut } = yield* planOf(narrowing)
    const partial = narrowing.length > 0 || leftOut.length > 0
    const code = yield* runInOrder(checks, partial ? " (partial)" : "")
    if (leftOut.length > 0) {
      yield* say(
        ["This run left out changed code. Run turnout check in these folders too:", ...leftOut.map(commandLine)].join(
          "\n",
        ),
      )
    }
    yield* printReceipt({ passed: code === 0, command: nameOfAll(checks.map(({ name }) => name)), partial })
    // A failure is no error of ours: nothing may be printed after the receipt.
    process.exitCode = code
  }).pipe(
    Effect.provide(
      Layer.mergeAll(
        RouterSettingsLayers.layerFiles(),
        WorkingTreeLayers.layerGit,
        UncommittedFilesLayers.layerGit,
        ProgramRunnerLayers.layerProcesses,
      ),
    ),
  )
