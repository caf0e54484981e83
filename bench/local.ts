/**
 * The `local` backend's speed beside scikit-learn's, on BANKING77. It exits with 1 where a target is missed.
 *
 *     npm run bench:local -- --python venv/bin/python --set intents/banking77
 */
import { execFileSync } from "node:child_process"
import * as path from "node:path"
import { parseArgs } from "node:util"
import { percent } from "../src/domain/base/text/numbers.js"
import { table } from "./accuracy/table.js"
import { runLocal } from "./local/study.js"

const { python, set } = parseArgs({
  options: {
    python: { type: "string", default: "python3" },
    set: { type: "string", default: "../shared/data/intents/banking77" },
  },
}).values
const [train, test] = [path.resolve(set, "train.jsonl"), path.resolve(set, "test.jsonl")]

type Measured = Readonly<Record<"accuracy" | "seconds" | "cpu", number>>

const runPeer = (...files: ReadonlyArray<string>): Measured =>
  JSON.parse(
    execFileSync(python, [path.join(import.meta.dirname, "local/linear_svc.py"), ...files], { encoding: "utf8" }),
  )

const cells = ({ accuracy, seconds, cpu }: Measured): ReadonlyArray<string> => [
  percent(accuracy),
  seconds.toFixed(1),
  cpu.toFixed(1),
]

const tasks = [
  { name: "train and test", ours: runLocal(test, train), peer: runPeer(train, test), mostTime: 1, leastRight: 0.925 },
  { name: "cross-validate", ours: runLocal(train), peer: runPeer(train), mostTime: 2 / 3, leastRight: 0 },
]
const rows = tasks.flatMap(({ name, ours, peer, mostTime, leastRight }) => {
  const accuracy = ours.report.arms["candidate/V0"]?.accuracy.intent ?? 0
  const ratio = ours.seconds / peer.seconds
  if (ratio > mostTime || accuracy < leastRight || ours.megabytes >= 600) process.exitCode = 1
  return [
    [
      name,
      "turnout",
      ...cells({ ...ours, accuracy }),
      `${ratio.toFixed(2)} (at most ${mostTime.toFixed(2)})`,
      `${ours.megabytes} MB`,
    ],
    [name, "scikit-learn", ...cells(peer)],
  ]
})
console.log(
  table("turnout's time is the whole `study run`, with calibration and the report. scikit-learn's is its work alone.", [
    ["task", "classifier", "accuracy", "seconds", "CPU seconds", "ratio of seconds", "peak memory"],
    ...rows,
  ]),
)
