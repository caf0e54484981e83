/** What makes the hook's bundle start quickly. None of it changes what the code does. */
import * as fs from "node:fs"
import * as path from "node:path"
import type { Plugin } from "esbuild"
import ts from "typescript"
import * as guards from "../../src/domain/router/guards.js"
import { compileGuard } from "./compileGuard.js"

/** Stands a small module in for each import that `filter` matches. `contentsOf` gets the real module's path. */
const standIn = (name: string, filter: RegExp, contentsOf: (file: string) => string): Plugin => ({
  name,
  setup: (bundler) => {
    bundler.onResolve({ filter, namespace: "file" }, async ({ path: request, resolveDir, kind, pluginData }) => {
      if (pluginData === name) return undefined
      const real = await bundler.resolve(request, { resolveDir, kind, pluginData: name })
      return { path: real.path, namespace: name }
    })
    bundler.onLoad({ filter: /./, namespace: name }, ({ path: file }) => ({
      contents: contentsOf(file),
      resolveDir: ".",
    }))
  },
})

/** esbuild would copy all of a Node module's exports once for each `import * as`. This reads only those in use. */
export const namedBuiltIns: Plugin = standIn("built-in", /^node:(fs|path)$/, (name) =>
  [
    `const all = require("${name}")`,
    ...Object.keys(process.getBuiltinModule(name) ?? {}).map(
      (key) => `export const ${key} = /* @__PURE__ */ (() => all.${key})()`,
    ),
  ].join("\n"),
)

const callsInto = (file: string, functions: ReadonlyArray<string>): string =>
  functions
    .map((name) => `export const ${name} = (...args) => require(${JSON.stringify(file)}).${name}(...args)`)
    .join("\n")

/** A module that most runs never call. Its code stays out of the code cache, and is not run until the first call. */
const onDemand = (filter: RegExp, functions: ReadonlyArray<string>): Plugin =>
  standIn(`on-demand-${functions[0]}`, filter, (file) => callsInto(path.resolve(file), functions))

const compiledGuards: Plugin = standIn("guards", /\/guards\.js$/, () =>
  Object.entries(guards)
    .map(([name, { source }]) => `export const ${name} = ${source && compileGuard(source.ast, source.exact)}`)
    .join("\n"),
)

/** A module's text with each schema marked as free of side effects. */
const withPureSchemas = (file: string, text: string): string =>
  ts
    .createSourceFile(file, text, ts.ScriptTarget.Latest)
    .statements.filter(ts.isVariableStatement)
    .flatMap(({ declarationList }) => declarationList.declarations.flatMap(({ initializer }) => initializer ?? []))
    .filter(({ pos, end }) => text.slice(pos, end).trimStart().startsWith("Schema."))
    .reduceRight(
      (code, { pos, end }) =>
        `${code.slice(0, pos)} /* @__PURE__ */ (() => ${code.slice(pos, end)})()${code.slice(end)}`,
      text,
    )

/** Lets esbuild drop the schemas that the compiled guards leave unused. */
const pureSchemas: Plugin = {
  name: "pure-schemas",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path: file }) => ({
      contents: withPureSchemas(file, fs.readFileSync(file, "utf8")),
      loader: "ts",
    })),
}

/** The remote layer, the globs and the account of a bad config are bundles of their own, read only by a user who needs them. */
const apart: Plugin = {
  name: "apart",
  setup: (bundler) => {
    bundler.onResolve({ filter: /\/remoteCall\.js$/ }, () => ({ path: "./bundles/remote.cjs", external: true }))
    bundler.onResolve({ filter: /\/pathMatcher\.js$/ }, () => ({ path: "./bundles/paths.cjs", external: true }))
    bundler.onResolve({ filter: /^\.\/bundles\// }, ({ path: file }) => ({ path: file, external: true }))
  },
}

/**
 * Parts of Effect that its runtime names, and that the hook never reaches: it yields no Micro, supervises no
 * fibers and turns metrics off. Each keeps only what Effect touches as it loads. The remote layer's bundle runs on this
 * runtime too.
 */
const unreached: Readonly<Record<string, string>> = {
  "Micro.js": "export {}",
  "SortedSet.js": "export {}",
  "internal/metric.js": "export const counter = () => {}, histogram = counter, tagged = counter",
}

const withoutUnreached: Plugin = {
  name: "without-unreached",
  setup: (bundler) =>
    bundler.onLoad({ filter: /effect[\\/]dist[\\/]esm[\\/]/ }, ({ path: file }) => {
      const contents = unreached[file.replaceAll("\\", "/").split("/esm/").at(-1) ?? ""]
      return contents === undefined ? undefined : { contents, resolveDir: "." }
    }),
}

export const hookPlugins: ReadonlyArray<Plugin> = [
  apart,
  // Only the commands install a host or read its history.
  standIn("adapter-parts", /^\.\/(setup|history)\.js$/, () => ""),
  standIn("salvage", /\/salvageConfig\.js$/, () =>
    callsInto("./bundles/config.cjs", ["salvageUserConfig", "salvageRepositoryConfig"]),
  ),
  namedBuiltIns,
  compiledGuards,
  pureSchemas,
  withoutUnreached,
  onDemand(/^jsonc-parser$/, ["parseTree", "getNodeValue", "findNodeAtLocation", "printParseErrorCode"]),
  onDemand(/\/rules\/rules\.js$/, ["decideByRules"]),
]
