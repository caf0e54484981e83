/** Bundles the two commands. The library is compiled by tsc, from `tsconfig.build.json`. */
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import * as path from "node:path"
import { type BuildOptions, build, type Metafile, type Plugin } from "esbuild"

const out = "dist/bin"
const { dependencies }: { dependencies: Record<string, string> } = JSON.parse(fs.readFileSync("package.json", "utf8"))

/** Effect is bundled for its start-up time. The other libraries are loaded from node_modules, when a command needs one. */
const libraries = [
  ...Object.keys(dependencies).filter((name) => !/^(@?effect\b|jsonc-parser|string-width)/.test(name)),
  "pg",
  "pg-cursor",
]

const common = {
  bundle: true,
  write: false,
  metafile: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  logLevel: "warning",
  // `import()` throws inside vm.Script.
  supported: { "dynamic-import": false },
} as const satisfies BuildOptions

/** In the hook, the remote layer is a file of its own, read only once a user has turned it on. */
const remoteApart: Plugin = {
  name: "remote-apart",
  setup: (bundler) =>
    bundler.onResolve({ filter: /\/remoteCall\.js$/ }, () => ({ path: "./bundles/remote.cjs", external: true })),
}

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

/** A module that most runs never call. Its code stays out of the code cache, and is not run until the first call. */
const onDemand = (filter: RegExp, functions: ReadonlyArray<string>): Plugin =>
  standIn(`on-demand-${functions[0]}`, filter, (file) =>
    functions
      .map(
        (name) => `export const ${name} = (...args) => require(${JSON.stringify(path.resolve(file))}).${name}(...args)`,
      )
      .join("\n"),
  )

/** Effect's runtime can also run Micro effects and keep a sorted set of fibers. The hook does neither. */
const withoutUnusedEffect: Plugin = standIn("unused", /^\.\.\/(Micro|SortedSet)\.js$/, () => "module.exports = {}")

/** esbuild would copy all of a Node module's exports once for each `import * as`. This reads only those in use. */
const namedBuiltIns: Plugin = standIn("built-in", /^node:(fs|path)$/, (name) =>
  [
    `const all = require("${name}")`,
    ...Object.keys(process.getBuiltinModule(name) ?? {}).map(
      (key) => `export const ${key} = /* @__PURE__ */ (() => all.${key})()`,
    ),
  ].join("\n"),
)

const inAscii = (code: string): string =>
  code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)

interface Built {
  readonly hash: string
  readonly metafile: Metafile
}

const bundle = async (entry: string, file: string, options: BuildOptions): Promise<Built> => {
  const define = { "import.meta.dirname": "__dirname", ...options.define }
  const { outputFiles, metafile } = await build({ ...options, ...common, entryPoints: [entry], outfile: file, define })
  const code = inAscii(outputFiles[0]?.text ?? "")
  fs.mkdirSync(path.dirname(file), { recursive: true })
  fs.writeFileSync(file, code, { mode: code.startsWith("#!") ? 0o755 : 0o644 })
  return { hash: createHash("sha256").update(code).digest("hex").slice(0, 12), metafile }
}

/** What `loadBundle` runs. */
const asFunction = { banner: { js: '(function(module,require,__dirname){"use strict";' }, footer: { js: "})" } }

const licencesOf = (bundles: ReadonlyArray<Built>): string => {
  const inputs = bundles.flatMap(({ metafile }) =>
    Object.values(metafile.outputs).flatMap((output) => Object.keys(output.inputs)),
  )
  const folders = new Set(inputs.flatMap((input) => /^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []))
  const licenceIn = (folder: string): ReadonlyArray<string> =>
    fs
      .readdirSync(folder)
      .filter((name) => /^licen[cs]e/i.test(name))
      .map(
        (name) => `${folder.replace(/^.*node_modules\//, "")}\n\n${fs.readFileSync(path.join(folder, name), "utf8")}`,
      )
  return [...folders].sort().flatMap(licenceIn).join("\n\n----\n\n")
}

fs.rmSync(out, { recursive: true, force: true })
const [cli, hook, remote] = await Promise.all([
  bundle("src/cli/main.ts", `${out}/bundles/cli.cjs`, { ...asFunction, external: libraries }),
  bundle("src/cli/hook/main.ts", `${out}/bundles/hook.cjs`, {
    ...asFunction,
    minifyIdentifiers: true,
    plugins: [
      remoteApart,
      namedBuiltIns,
      withoutUnusedEffect,
      onDemand(/^jsonc-parser$/, ["parseTree", "getNodeValue", "findNodeAtLocation", "printParseErrorCode"]),
      onDemand(/\/rules\/rules\.js$/, ["decideByRules"]),
    ],
    // Effect looks at both as it loads, and Node takes several milliseconds to make each.
    define: { "process.stdout": "undefined", performance: "undefined" },
  }),
  bundle("src/layers/routing/remoteCall.ts", `${out}/bundles/remote.cjs`, { minifyIdentifiers: true }),
])

const launcher = {
  plugins: [namedBuiltIns],
  banner: { js: "#!/usr/bin/env node" },
  define: { bundleHashes: JSON.stringify({ cli: cli.hash, hook: hook.hash }) },
}
const [, hookLauncher] = await Promise.all([
  bundle("src/cli/launch/turnout.ts", `${out}/turnout.cjs`, launcher),
  bundle("src/cli/launch/turnout-hook.ts", `${out}/turnout-hook.cjs`, launcher),
])

fs.writeFileSync(`${out}/bundles/LICENSES.txt`, licencesOf([cli, hook, remote]))
// What went into the hook, for the test that guards it.
fs.mkdirSync(".cache", { recursive: true })
fs.writeFileSync(
  ".cache/bundles.json",
  JSON.stringify({ hook: hook.metafile, launcher: hookLauncher.metafile, cli: cli.metafile }),
)
