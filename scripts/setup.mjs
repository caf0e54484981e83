/**
 * Makes a fresh clone ready: installs the dependencies and builds, each only where it is due. It is plain JavaScript,
 * since nothing is there yet to run TypeScript. Its output goes to stderr, and leaves stdout to the command after it.
 */
import { spawnSync } from "node:child_process"
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import * as path from "node:path"

process.chdir(path.join(import.meta.dirname, ".."))

/** @type {(file: string) => string} */
const readOrEmpty = (file) => (fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "")

// A global install from git passes its own flags down to us, and they would send our dependencies elsewhere.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_config_(global|location|prefix|local_prefix|omit|dry_run|json)$/i.test(name),
  ),
)

/** @type {(command: string) => void} */
const run = (command) => {
  console.error(`turnout: ${command}`)
  const { status } = spawnSync(command, { shell: true, env, stdio: ["ignore", 2, 2] })
  if (status !== 0) process.exit(status ?? 1)
}

const { dependencies, devDependencies } = JSON.parse(readOrEmpty("package.json"))
const isInstalled = Object.entries({ ...dependencies, ...devDependencies }).every(
  ([name, version]) => JSON.parse(readOrEmpty(`node_modules/${name}/package.json`) || "{}").version === version,
)
if (!isInstalled) run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error")

const sources = ["src", "scripts"].flatMap((folder) =>
  fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => path.join(folder, name)),
)
const digest = [...sources.sort(), "package.json", "tsconfig.build.json"]
  .reduce((hash, file) => hash.update(file).update(readOrEmpty(file)), createHash("sha256"))
  .digest("hex")

const stamp = "dist/.built"
if (readOrEmpty(stamp) !== digest) {
  fs.rmSync("dist", { recursive: true, force: true })
  run("npm run --silent build")
  fs.writeFileSync(stamp, digest)
}
