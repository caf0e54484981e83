/** Bundles the two commands. The library is compiled by tsc, from `tsconfig.build.json`. */
import { createHash } from "node:crypto"
import * as fs from "node:fs"
import * as path from "node:path"
import { type BuildOptions, build, type Metafile } from "esbuild"
import { hookPlugins, namedBuiltIns } from "./bundling/plugins.js"

const out = "dist/bin"
const { dependencies }: { dependencies: Record<string, string> } = JSON.parse(fs.readFileSync("package.json", "utf8"))

/** Effect is bundled for its start-up time. The other libraries are loaded from node_modules, when a command needs one. */
const libraries = Object.keys(dependencies).filter((name) => !/^(@effect\/|jsonc-parser)/.test(name))

const common = {
  bundle: true,
  write: false,
  metafile: true,
  platform: "node",
  format: "cjs",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  logLevel: "warning",
  // `import()` throws inside vm.Script.
  supported: { "dynamic-import": false },
} as const satisfies BuildOptions

const inAscii = (code: string): string =>
  code.replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)

interface Built {
  readonly hash: string
  readonly metafile: Metafile
}

const bundle = async (entry: string, file: string, options: BuildOptions): Promise<Built> => {
  const define = { "import.meta.dirname": "__dirname", ...options.define }
  const { outputFiles, metafile } = await build({
    ...options,
    ...common,
    target: options.target ?? "node20.19",
    entryPoints: [entry],
    outfile: file,
    define,
  })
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
const [cli, hook, ...others] = await Promise.all([
  bundle("src/cli/main.ts", `${out}/bundles/cli.cjs`, { ...asFunction, external: libraries }),
  bundle("src/cli/router/hook/main.ts", `${out}/bundles/hook.cjs`, {
    ...asFunction,
    minifyIdentifiers: true,
    plugins: [...hookPlugins],
    // Effect looks at both as it loads, and Node takes several milliseconds to make each.
    define: { "process.stdout": "undefined", performance: "undefined" },
  }),
  bundle("src/layers/router/routing/remoteCall.ts", `${out}/bundles/remote.cjs`, { minifyIdentifiers: true }),
  bundle("src/layers/router/pipeline/pathMatcher.ts", `${out}/bundles/paths.cjs`, { minifyIdentifiers: true }),
  bundle("src/domain/router/config/salvageConfig.ts", `${out}/bundles/config.cjs`, { minifyIdentifiers: true }),
  bundle("src/layers/study/trainingThread.ts", `${out}/bundles/training.cjs`, {}),
])

const launcher = {
  // Far enough back for an old Node to reach the line that says that it is too old.
  target: "node14.18",
  plugins: [namedBuiltIns],
  banner: { js: "#!/usr/bin/env node" },
  define: { bundleHashes: JSON.stringify({ cli: cli.hash, hook: hook.hash }) },
}
const [, hookLauncher] = await Promise.all([
  bundle("src/cli/launch/turnout.ts", `${out}/turnout.cjs`, launcher),
  bundle("src/cli/launch/turnout-hook.ts", `${out}/turnout-hook.cjs`, launcher),
])

fs.writeFileSync(`${out}/bundles/LICENSES.txt`, licencesOf([cli, hook, ...others]))
// What went into the hook, for the test that guards it.
fs.mkdirSync(".cache", { recursive: true })
fs.writeFileSync(
  ".cache/bundles.json",
  JSON.stringify({ hook: hook.metafile, launcher: hookLauncher.metafile, cli: cli.metafile }),
)
