import { availableParallelism } from "node:os"
import { defineConfig } from "vitest/config"

const common = { setupFiles: ["test/support/clearEnvironment.ts"], testTimeout: 120_000, hookTimeout: 300_000 }
const installed = ["test/real/hosts/**/*.test.ts", "test/real/package/**/*.test.ts"]
const shared = ["test/real/shared/**/*.test.ts"]

export default defineConfig({
  cacheDir: ".cache/vite",
  test: {
    // Many tests wait on a process of their own, so no core is kept free.
    maxWorkers: availableParallelism(),
    projects: [
      { test: { ...common, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/real/**"] } },
      // These need PostgreSQL, Chromium or a terminal, and the next ones the real hosts. `.ci/run` installs them all.
      {
        test: {
          ...common,
          name: "real",
          include: ["test/real/**/*.test.ts"],
          exclude: [...installed, ...shared],
          testTimeout: 300_000,
        },
      },
      {
        test: {
          ...common,
          name: "installed",
          include: installed,
          globalSetup: "test/real/packPackage.ts",
          testTimeout: 600_000,
        },
      },
      // These read other people's data, which a clone doesn't have.
      { test: { ...common, name: "shared", include: shared, testTimeout: 300_000 } },
    ],
  },
})
