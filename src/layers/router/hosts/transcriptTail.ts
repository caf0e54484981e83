import * as fs from "node:fs"
import * as path from "node:path"
import { type HostId, hosts } from "../../../domain/router/hosts/Host.js"
import type { RawEvent } from "../../../domain/router/hosts/RawEvent.js"
import { sessionIdOf } from "../../../domain/router/pipeline/SessionId.js"
import { foldersIn } from "../folders.js"

/** The transcript that an event names, or else the one that its host keeps for that session. */
export const transcriptFile = (host: HostId, { transcript_path, session_id }: RawEvent): string | undefined => {
  const session = sessionIdOf(session_id)
  const usual = session && hosts[host].transcriptFile?.(session)
  return transcript_path ?? (usual && path.join(foldersIn(process.env)[host], usual))
}

const pieceBytes = 2 ** 16
const longestTailBytes = 2 ** 23
const lineFeed = 0x0a

function* linesBackwards(descriptor: number): Iterable<string> {
  const { size } = fs.fstatSync(descriptor)
  // The pieces of the line whose start has not been reached yet.
  let open: Array<Buffer> = []
  for (let end = size; end > 0; end -= pieceBytes) {
    if (size - end >= longestTailBytes) return
    let piece = Buffer.allocUnsafe(Math.min(end, pieceBytes))
    piece = piece.subarray(0, fs.readSync(descriptor, piece, 0, piece.length, end - piece.length))
    for (let at = piece.lastIndexOf(lineFeed); at >= 0; at = piece.lastIndexOf(lineFeed)) {
      yield Buffer.concat([piece.subarray(at + 1), ...open]).toString()
      open = []
      piece = piece.subarray(0, at)
    }
    open.unshift(piece)
  }
  yield Buffer.concat(open).toString()
}

/**
 * The lines in a transcript's last 8 MB, the newest first, so that the time doesn't grow with the session. Each
 * iteration reads the file afresh, and only as far as it goes. A file that can't be read has no lines.
 */
export const transcriptTail = (file: string | undefined): Iterable<string> => ({
  *[Symbol.iterator]() {
    if (!file) return
    let descriptor: number | undefined
    try {
      descriptor = fs.openSync(file, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK)
      yield* linesBackwards(descriptor)
    } catch {
      return
    } finally {
      if (descriptor !== undefined) fs.closeSync(descriptor)
    }
  },
})
