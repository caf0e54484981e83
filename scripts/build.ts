/** Bundles the commands. The library is compiled by tsc, from `tsconfig.build.json`. */
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { build } from "esbuild"

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8")) as { dependencies: Record<string, string> }
const external = [...Object.keys(dependencies).filter((name) => !/^@?effect\b/.test(name)), "pg", "pg-cursor"]

await build({
  entryPoints: ["src/cli/main.ts"],
  outfile: "dist/bin/bundles/cli.cjs",
  bundle: true,
  platform: "node",
  format: "cjs",
  target: "node20.19",
  external,
  supported: { "dynamic-import": false },
  define: { "import.meta.dirname": "__dirname" },
  logLevel: "warning",
})
mkdirSync("dist/bin", { recursive: true })
writeFileSync("dist/bin/turnout.cjs", '#!/usr/bin/env node\nrequire("./bundles/cli.cjs")\n', { mode: 0o755 })
