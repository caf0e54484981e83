/** Runs a bundle through V8's code cache, which halves its start-up. */
import * as fs from "node:fs"
import * as path from "node:path"
import { replaceFile } from "../../layers/base/replaceFile.js"
import { turnoutFolderIn } from "../../layers/router/home.js"

export type BundleName = "cli" | "hook"

/** Set by the build. V8 checks only a source's length, and would run the cached code of another version. */
declare const bundleHashes: Readonly<Record<BundleName, string>>

const staleMillis = 30 * 24 * 60 * 60 * 1000

/** Beside the bundles, so that it goes with the package; in the user's own folder where they can't write there. */
const cacheFolders = (): ReadonlyArray<string> => [
  path.join(__dirname, "cache"),
  path.join(turnoutFolderIn(process.env), "cache"),
]

interface Cache {
  readonly data: Buffer
  /** Made by a first run, which finds no files to read and so leaves the code for that out. The next run adds it. */
  readonly isDraft: boolean
}

/**
 * V8 crashes on a damaged cache. The file holds it twice, since comparing the halves is far cheaper than a checksum.
 * A draft has one more byte at its end.
 */
const readCache = (file: string): Cache | undefined => {
  let descriptor: number | undefined
  try {
    descriptor = fs.openSync(file, "r")
    const { size } = fs.fstatSync(descriptor)
    const data = Buffer.allocUnsafeSlow(size >> 1)
    if (data.length === 0 || fs.readSync(descriptor, data) < data.length) return undefined
    // Fresh memory is slow to touch, so the second half goes through one small buffer.
    const piece = Buffer.allocUnsafeSlow(2 ** 16)
    for (let at = 0; at < data.length; at += piece.length) {
      const expected = data.subarray(at, at + piece.length)
      if (!expected.equals(piece.subarray(0, fs.readSync(descriptor, piece, 0, expected.length, null))))
        return undefined
    }
    return { data, isDraft: size % 2 === 1 }
  } catch {
    return undefined
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor)
  }
}

const writeCache = (file: string, make: () => Cache): boolean => {
  try {
    const folder = path.dirname(file)
    fs.mkdirSync(folder, { recursive: true, mode: folder.startsWith(__dirname) ? 0o755 : 0o700 })
    fs.accessSync(folder, fs.constants.W_OK)
    for (const other of fs.readdirSync(folder).map((name) => path.join(folder, name))) {
      // Another process may have renamed its unfinished file since.
      const stats = fs.statSync(other, { throwIfNoEntry: false })
      if (stats && Date.now() - stats.mtimeMs > staleMillis) fs.rmSync(other, { force: true })
    }
    const { data, isDraft } = make()
    replaceFile(file, Buffer.concat([data, data, Buffer.alloc(isDraft ? 1 : 0)]), { mode: 0o644 })
    return true
  } catch {
    return false
  }
}

/**
 * A bundle's exports. The cache is saved at exit, so it holds the functions that the run compiled; each `use` of a
 * bundle runs other functions, and has a cache of its own.
 */
export const loadBundle = <Exports>(name: BundleName, use: string): Exports => {
  const filename = path.join(__dirname, "bundles", `${name}.cjs`)
  const cacheName = `${name}-${use}-${bundleHashes[name]}-${process.version}-${process.arch}.bin`
  const cacheFiles = cacheFolders().map((folder) => path.join(folder, cacheName))
  // Another user may have left a draft beside the bundles, where this one can't finish it.
  const cache = cacheFiles.reduce<Cache | undefined>(
    (found, file) => (found?.isDraft === false ? found : (readCache(file) ?? found)),
    undefined,
  )

  // The build leaves one function expression in plain ASCII, which needs neither wrapping nor decoding.
  const { Script } = process.getBuiltinModule("vm")
  const script = new Script(fs.readFileSync(filename, "latin1"), { filename, cachedData: cache?.data })
  const isFirstRun = cache === undefined || script.cachedDataRejected === true
  if (isFirstRun || cache.isDraft) {
    const make = (): Cache => ({ data: script.createCachedData(), isDraft: isFirstRun })
    process.on("exit", () => cacheFiles.some((file) => writeCache(file, make)))
  }
  const module = { exports: {} }
  // Effect prints a stack trace as it loads, for which V8 would index every line of the bundle.
  const { stackTraceLimit } = Error
  Error.stackTraceLimit = 0
  try {
    script.runInThisContext()(module, require, path.dirname(filename))
  } finally {
    Error.stackTraceLimit = stackTraceLimit
  }
  return module.exports as Exports
}
