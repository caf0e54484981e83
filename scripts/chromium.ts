import { existsSync } from "node:fs"
import { delimiter, join } from "node:path"
import { type Browser, chromium } from "playwright-core"

const names = ["chromium", "chromium-browser", "google-chrome"]

/** Starts the Chromium that is on PATH. */
export const launchChromium = (): Promise<Browser> => {
  const folders = (process.env.PATH ?? "").split(delimiter)
  const executablePath = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync)
  if (executablePath === undefined) throw new Error(`none of ${names.join(", ")} is on PATH`)
  return chromium.launch({ executablePath })
}
