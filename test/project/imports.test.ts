/** The layout that docs/architecture.md draws. */
import { readdirSync, readFileSync } from "node:fs"
import { dirname, join, relative } from "node:path"
import ts from "typescript"
import { expect, it } from "vitest"
import { projectRoot } from "../support/sandbox.js"

const files = readdirSync(join(projectRoot, "src"), { recursive: true, encoding: "utf8" }).filter((name) =>
  name.endsWith(".ts"),
)

/** Every import, of types and on demand too. A file of ours is named from `src`, and a package as it is written. */
const imports = files.flatMap((file) =>
  ts.preProcessFile(readFileSync(join(projectRoot, "src", file), "utf8")).importedFiles.map(({ fileName: target }) => ({
    file,
    target: target.startsWith(".") ? relative(".", join(dirname(file), target)).replace(/\.js$/, ".ts") : target,
  })),
)

const layers = ["domain", "services", "layers", "cli"]
const layerOf = (file: string) => layers.indexOf(file.split("/")[0] ?? "")

/** What each subject may import, besides itself. */
const below: Record<string, Array<string>> = {
  base: [],
  tables: ["base"],
  classifier: ["tables", "base"],
  router: ["classifier", "tables", "base"],
  study: ["classifier", "tables", "base"],
}
const subjectOf = (file: string) => file.split("/")[1] ?? ""
const isBelowCli = (file: string) => layerOf(file) >= 0 && layerOf(file) < layers.indexOf("cli")

it("the four layers point one way: cli, layers, services, domain", () => {
  expect(imports.length).toBeGreaterThan(500)
  expect(imports.filter(({ file, target }) => layerOf(file) >= 0 && layerOf(target) > layerOf(file))).toEqual([])
})

it("every file outside cli lies in one of the five subjects", () => {
  expect([...new Set(files.filter(isBelowCli).map(subjectOf))].sort()).toEqual(Object.keys(below).sort())
})

it("a subject imports only those below it, so the router and the study meet in cli alone", () => {
  const crossings = imports.filter(
    ({ file, target }) =>
      isBelowCli(file) &&
      layerOf(target) >= 0 &&
      ![subjectOf(file), ...(below[subjectOf(file)] ?? [])].includes(subjectOf(target)),
  )
  expect(crossings).toEqual([])
})

it("no file imports itself by way of others", () => {
  const cleared = new Set<string>()
  const cyclesFrom = (file: string, way: Array<string>): Array<string> => {
    if (way.includes(file)) return [[...way.slice(way.indexOf(file)), file].join(" → ")]
    if (cleared.has(file)) return []
    const cycles = imports
      .filter((one) => one.file === file)
      .flatMap(({ target }) => cyclesFrom(target, [...way, file]))
    cleared.add(file)
    return cycles
  }
  expect(files.flatMap((file) => cyclesFrom(file, []))).toEqual([])
})

it("domain and services import no I/O", () => {
  const isIo = (target: string) => /^(node:|@effect\/(platform-node|sql|cli))/.test(target)
  expect(imports.filter(({ file, target }) => /^(domain|services)\//.test(file) && isIo(target))).toEqual([])
})

it("imports name Effect's modules, never its barrels", () => {
  expect(imports.filter(({ target }) => /^(effect|@effect\/[\w-]+)$/.test(target))).toEqual([])
})

it("the library imports only packages that are installed with it", () => {
  const { dependencies, peerDependencies } = JSON.parse(readFileSync(join(projectRoot, "package.json"), "utf8"))
  const reached = new Set(["index.ts", "effect.ts"])
  for (const file of reached) for (const one of imports) if (one.file === file) reached.add(one.target)
  const packages = [...reached].flatMap((name) =>
    /\.ts$|^node:/.test(name) ? [] : (/^(@[^/]+\/)?[^/]+/.exec(name)?.[0] ?? []),
  )
  expect(packages).toContain("effect")
  expect(packages.filter((name) => !(name in { ...dependencies, ...peerDependencies }))).toEqual([])
})
