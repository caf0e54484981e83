import { defineConfig } from "vitest/config"

const shared = { setupFiles: ["test/support/clearEnvironment.ts"], testTimeout: 120_000, hookTimeout: 300_000 }

export default defineConfig({
  cacheDir: ".cache/vite",
  test: {
    projects: [
      { test: { ...shared, name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/real/**"] } },
      // These need the real hosts, PostgreSQL or Chromium, which `.ci/run` installs.
      { test: { ...shared, name: "real", include: ["test/real/**/*.test.ts"], testTimeout: 300_000 } },
    ],
  },
})
