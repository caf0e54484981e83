/**
 * What verifying a receipt adds to a stop, beside `git status`, in a repository of 50,000 files.
 *
 *     npm run bench:receipt
 */
import { execFileSync } from "node:child_process"
import * as fs from "node:fs"
import * as path from "node:path"
import { quantiles } from "../src/domain/base/statistics/summaries.js"
import { table } from "./accuracy/table.js"
import { cliPath, hookPath, promptEvent, runNode, stopEvent, temporaryHome } from "./support/commands.js"

const files = 50_000
const rounds = 15

// The home is the repository, and so the working folder of every run.
const env = { HOME: temporaryHome(), PATH: process.env.PATH ?? "" }
const git = (...args: Array<string>): Buffer => execFileSync("git", args, { cwd: env.HOME, env })

const write = (name: string, content: string): void => {
  const file = path.join(env.HOME, name)
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, content)
}
const source = (index: number): string => `packages/package-${index % 100}/src/part-${index % 2500}/module-${index}.ts`

for (let index = 0; index < files; index++) write(source(index), `export const value = ${index}\n`.repeat(20))
write(".gitignore", ".turnout/\n.claude/\n")
write(".turnout.json", '{ "check": ["true"] }')
git("init", "--quiet")
git("add", "--all")
git("-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0", "commit", "--quiet", "-m", "all")
for (let index = 0; index < 20; index++) write(index < 10 ? source(index) : `new/${index}.ts`, "changed\n")
git("status")

const receipt = runNode({ args: [cliPath, "check"], env }).stdout
const hook = (input: string): ReturnType<typeof runNode> => runNode({ args: [hookPath, "claude"], env, input })

const samples = Array.from({ length: rounds }, (_, round) => {
  const session = `session-${round}`
  hook(promptEvent(session, "[pipeline:quick-dev] go"))
  hook(stopEvent(session, "[turnout: DEV pass]"))
  const plain = hook(stopEvent(session, "[turnout: REVIEW pass]")).ms
  const verified = hook(stopEvent(session, `${receipt}[turnout: TEST pass]`))
  if (!verified.stdout.includes("true passed")) throw new Error(`the receipt was refused: ${verified.stdout}`)
  const start = performance.now()
  git("status")
  return { status: performance.now() - start, added: verified.ms - plain }
})

const middle = (of: (sample: (typeof samples)[number]) => number): number =>
  quantiles(samples.map(of))(0.5) ?? Number.NaN
console.log(
  table(`${files} files, 20 of them changed or new. The median of ${rounds} rounds.`, [
    ["git status, ms", "a receipt adds, ms", "ratio"],
    [
      middle(({ status }) => status).toFixed(0),
      middle(({ added }) => added).toFixed(0),
      middle(({ status, added }) => added / status).toFixed(2),
    ],
  ]),
)
