import { orElse } from "../../base/orElse.js"

/** Finds a project's usual test command from its files. */

/** A folder, as far as finding its test command needs it. */
export interface Folder {
  readonly path: string
  readonly names: ReadonlyArray<string>
  /** Empty where there is no such file. */
  readonly read: (name: string) => string
}

/** Every command that can be found. The stop hook tries each, to learn which one a receipt came from. */
export const testCommands = [
  "npm test",
  "pnpm test",
  "yarn test",
  "bun run test",
  "cargo test",
  "go test",
  "pytest",
  "uv run pytest",
  "poetry run pytest",
  "mvn test",
  "gradle test",
  "dotnet test",
  "make test",
] as const

export interface TestCommand {
  readonly name: (typeof testCommands)[number]
  /** Where to run it. */
  readonly folder: string
  /** The program and its arguments. */
  readonly words: ReadonlyArray<string>
}

/** A folder, then the folders above it. A package takes its package manager or its wrapper from the monorepo's root. */
type Folders = readonly [Folder, ...Array<Folder>]

/** `narrowing` is the user's own arguments, which pick some of the tests. */
type Finder = (folders: Folders, narrowing: ReadonlyArray<string>) => TestCommand | undefined

const commandIn = (
  { path }: Folder,
  name: TestCommand["name"],
  args: ReadonlyArray<string>,
  program?: string,
): TestCommand => {
  const [usualProgram = "", ...rest] = name.split(" ")
  return { name, folder: path, words: [program ?? usualProgram, ...rest, ...args] }
}

const has = ({ names }: Folder, pattern: RegExp): boolean => names.some((name) => pattern.test(name))

const mentions = ({ names, read }: Folder, files: RegExp, text: RegExp): boolean =>
  names.some((name) => files.test(name) && text.test(read(name)))

/** The path of a program that the project brings along, such as `gradlew`. */
const ownProgram = (folders: Folders, file: string): string | undefined => {
  const holder = folders.find(({ read }) => read(file) !== "")
  return holder && `${holder.path}/${file}`
}

const packageManagerOf = (folder: Folder): TestCommand["name"] | undefined => {
  const named = /"packageManager"\s*:\s*"(\w+)@/.exec(folder.read("package.json"))?.[1]
  if (named !== undefined) return testCommands.find((name) => name.startsWith(`${named} `))
  if (has(folder, /^pnpm-(?:lock|workspace)\.yaml$/)) return "pnpm test"
  if (has(folder, /^yarn\.lock$/)) return "yarn test"
  if (has(folder, /^bun\.lockb?$/)) return "bun run test"
  return has(folder, /^package-lock\.json$/) ? "npm test" : undefined
}

const testScriptOf = (folder: Folder): string | undefined => {
  const script: unknown = orElse(() => JSON.parse(folder.read("package.json")).scripts.test, undefined)
  return typeof script === "string" && !/^\s*$|no test specified/.test(script) ? script : undefined
}

/**
 * The arguments that make a script end by itself, or undefined where none would. Most runners stop watching files
 * when they see `CI`, but not where the script itself asks for it.
 */
const stopWatching = (script: string): ReadonlyArray<string> | undefined => {
  const asksToWatch = /\s--watch(?:All)?(?![\w-]|[= ]false)|\bvitest (?:watch|dev)\b|\bnodemon\b/.test(script)
  if (/\bng test\b[^&|;]*$/.test(script)) return ["--watch=false"]
  if (!asksToWatch) return []
  if (/\bjest\b[^&|;]*--watch[^&|;]*$/.test(script)) return ["--watch=false", "--watchAll=false"]
  return /\bvitest\b[^&|;]*--watch[^&|;]*$/.test(script) ? ["--run"] : undefined
}

const node: Finder = (folders, narrowing) => {
  const script = testScriptOf(folders[0])
  const once = script === undefined ? undefined : stopWatching(script)
  if (once === undefined) return undefined
  const name = folders.map(packageManagerOf).find((found) => found !== undefined) ?? "npm test"
  const args = [...once, ...narrowing]
  return commandIn(folders[0], name, name === "npm test" && args.length > 0 ? ["--", ...args] : args)
}

const cargo: Finder = ([folder], narrowing) =>
  has(folder, /^Cargo\.toml$/) ? commandIn(folder, "cargo test", narrowing) : undefined

const go: Finder = ([folder], narrowing) => {
  const packages = narrowing.some((word) => word.startsWith("./")) ? [] : ["./..."]
  return has(folder, /^go\.mod$/) ? commandIn(folder, "go test", [...packages, ...narrowing]) : undefined
}

const pythonProject = /^(?:pyproject\.toml|setup\.(?:py|cfg)|tox\.ini|Pipfile|requirements.*\.txt)$/

const pytest: Finder = (folders, narrowing) => {
  const [folder] = folders
  const isRoot = folders.length === 1 || has(folder, pythonProject)
  const usesPytest =
    has(folder, /^\.?pytest\.(?:ini|toml)$/) ||
    mentions(folder, pythonProject, /\bpytest\b/) ||
    (isRoot && has(folder, /^(?:conftest|test_.*|.*_test)\.py$/)) ||
    (has(folder, /^tests?$/) && (has(folder, pythonProject) || (isRoot && has(folder, /\.py$/))))
  if (!usesPytest) return undefined
  const installed = ownProgram(folders, ".venv/bin/pytest") ?? ownProgram(folders, "venv/bin/pytest")
  if (installed !== undefined) return commandIn(folder, "pytest", narrowing, installed)
  if (folders.some((one) => has(one, /^uv\.lock$/))) return commandIn(folder, "uv run pytest", narrowing)
  return commandIn(folder, has(folder, /^poetry\.lock$/) ? "poetry run pytest" : "pytest", narrowing)
}

const maven: Finder = (folders, narrowing) =>
  has(folders[0], /^pom\.xml$/) ? commandIn(folders[0], "mvn test", narrowing, ownProgram(folders, "mvnw")) : undefined

const gradle: Finder = (folders, narrowing) =>
  has(folders[0], /^(?:build|settings)\.gradle(?:\.kts)?$/)
    ? commandIn(folders[0], "gradle test", narrowing, ownProgram(folders, "gradlew"))
    : undefined

/** `dotnet test` passes in a project that has no tests, so only a solution or a test project counts. */
const dotnet: Finder = ([folder], narrowing) =>
  has(folder, /\.slnx?$/) || mentions(folder, /\.(?:cs|fs|vb)proj$/, /Test\.Sdk|MSTest|xunit|NUnit|TUnit/i)
    ? commandIn(folder, "dotnet test", narrowing)
    : undefined

const make: Finder = ([folder], narrowing) =>
  mentions(folder, /^(?:GNUm|[Mm])akefile$/, /^(?:[\w.-]+ +)*test(?: +[\w.-]+)* *::?(?![:=])/m)
    ? commandIn(folder, "make test", narrowing)
    : undefined

const finders: ReadonlyArray<Finder> = [node, cargo, go, pytest, maven, gradle, dotnet, make]

/** The command of the nearest folder that has one. `folders` runs from the working folder up to the repository's root. */
export const findTestCommand = (
  [folder, ...above]: ReadonlyArray<Folder>,
  narrowing: ReadonlyArray<string> = [],
): TestCommand | undefined =>
  folder &&
  (finders.map((find) => find([folder, ...above], narrowing)).find((found) => found !== undefined) ??
    findTestCommand(above, narrowing))
