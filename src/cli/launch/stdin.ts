/** Reads one JSON value from stdin. A host may keep the pipe open after it, so its end is never waited for. */
import * as fs from "node:fs"

export const largestEventBytes = 32 * 2 ** 20
const longestSilenceMillis = 1500
const longestWaitMillis = 5000

export type Input =
  { readonly _tag: "Json"; readonly value: unknown } | { readonly _tag: "Nothing" | "Broken" | "TooLarge" }

/** The bytes that are ready, or why there are none. It never blocks. */
type Read = () => Buffer | "later" | "end"

const readDescriptor: Read = () => {
  const buffer = Buffer.allocUnsafe(2 ** 16)
  try {
    const length = fs.readSync(0, buffer)
    return length === 0 ? "end" : buffer.subarray(0, length)
  } catch (cause) {
    return (cause as NodeJS.ErrnoException).code === "EAGAIN" ? "later" : "end"
  }
}

const readStream: Read = () =>
  (process.stdin.read() as Buffer | null) ?? (process.stdin.readableEnded ? "end" : "later")

interface PipeBinding {
  readonly Pipe: new (type: number) => { readonly open: (descriptor: number) => number }
}

/**
 * `process.stdin` loads Node's stream and net modules, which take as long as the rest of an idle stop. All that we
 * need of it is a descriptor that doesn't block, and the pipe handle beneath it gives us that.
 */
const stopBlocking = (): boolean => {
  try {
    const { Pipe } = (process as unknown as { binding: (name: string) => PipeBinding }).binding("pipe_wrap")
    return new Pipe(0).open(0) === 0
  } catch {
    return false
  }
}

const openStdin = (): Read => {
  const stats = fs.fstatSync(0)
  if (stats.isCharacterDevice()) return () => "end"
  return stats.isFile() || (process.platform !== "win32" && stopBlocking()) ? readDescriptor : readStream
}

const parse = (chunks: ReadonlyArray<Buffer>): Input => {
  const text = Buffer.concat(chunks).toString().trim()
  try {
    return text === "" ? { _tag: "Nothing" } : { _tag: "Json", value: JSON.parse(text) }
  } catch {
    return { _tag: "Broken" }
  }
}

export const readJson = async (): Promise<Input> => {
  const read = openStdin()
  const chunks: Array<Buffer> = []
  const startedAt = Date.now()
  let [heardAt, size, triedSize] = [startedAt, 0, 0]
  for (let chunk = read(); chunk !== "end"; chunk = read()) {
    const now = Date.now()
    if (chunk !== "later") {
      chunks.push(chunk)
      size += chunk.length
      heardAt = now
      if (size > largestEventBytes) return { _tag: "TooLarge" }
      continue
    }
    if (now - heardAt > longestSilenceMillis || now - startedAt > longestWaitMillis) break
    // Parsing at every pause of a large event would be quadratic, so it waits for twice the bytes or a real lull.
    if (size > triedSize && (size >= 2 * triedSize || now - heardAt > 20)) {
      const input = parse(chunks)
      if (input._tag === "Json") return input
      triedSize = size
    }
    await new Promise((resume) => setTimeout(resume, 1))
  }
  return parse(chunks)
}
