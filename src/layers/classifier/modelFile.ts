/**
 * A model on disk: a checksum, a header in JSON, then the typed arrays that the header points to. The arrays are used
 * where they lie, so loading costs little more than the read.
 */
import * as Either from "effect/Either"

/** The first bytes of each kind of file. */
const magic = { shipped: "TRNS", personal: "TRNP", local: "TRNL" }
export type ModelKind = keyof typeof magic

const format = 1
/** Where the fields of the preamble stand, in bytes. The checksum covers all that follows it. */
const at = { format: 4, checksum: 8, headerLength: 12, header: 16 }

const arrayTypes = { Int8Array, Uint16Array, Uint32Array }

/** Stands in the header for a typed array. */
interface Pointer {
  readonly array: keyof typeof arrayTypes
  readonly offset: number
  readonly length: number
}

const isPointer = (value: unknown): value is Pointer => typeof value === "object" && value !== null && "array" in value

/**
 * Loading zlib costs the hook 2 ms. So only a model that was written on a user's machine has a real checksum; the
 * shipped one came with the code, and is checked by its length.
 */
const checksum = (kind: ModelKind, file: Buffer): number =>
  kind === "shipped" ? file.length : process.getBuiltinModule("node:zlib").crc32(file.subarray(at.headerLength))

const padded = (bytes: Uint8Array): Buffer => Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4)

/** `model` is any JSON value with typed arrays in it. */
export const encodeModel = (kind: ModelKind, model: unknown): Buffer => {
  const arrays: Array<Buffer> = []
  const header = Buffer.from(
    JSON.stringify(model, (_, value: unknown) => {
      if (!ArrayBuffer.isView(value) || !("length" in value)) return value
      const offset = arrays.reduce((sum, array) => sum + array.length, 0)
      arrays.push(padded(new Uint8Array(value.buffer, value.byteOffset, value.byteLength)))
      return { array: value.constructor.name, offset, length: value.length }
    }),
  )
  const file = Buffer.concat([Buffer.alloc(at.header), padded(header), ...arrays])
  file.write(magic[kind])
  file.writeUInt32LE(format, at.format)
  file.writeUInt32LE(header.length, at.headerLength)
  file.writeUInt32LE(checksum(kind, file), at.checksum)
  return file
}

/** The model, or what is wrong with the file. The checksum vouches for the shape, which is not checked again. */
export const decodeModel = <Model>(kind: ModelKind, file: Buffer): Either.Either<Model, string> => {
  if (file.length < at.header || file.toString("latin1", 0, at.format) !== magic[kind]) {
    return Either.left(`it is not a ${kind} model file`)
  }
  const found = file.readUInt32LE(at.format)
  if (found !== format) return Either.left(`its format is ${found}, and this version of turnout reads ${format}`)
  if (file.readUInt32LE(at.checksum) !== checksum(kind, file)) return Either.left("it is damaged")

  const headerEnd = at.header + file.readUInt32LE(at.headerLength)
  const arraysStart = file.byteOffset + Math.ceil(headerEnd / 4) * 4
  const view = ({ array, offset, length }: Pointer): ArrayBufferView =>
    new arrayTypes[array](file.buffer as ArrayBuffer, arraysStart + offset, length)
  const header = file.toString("utf8", at.header, headerEnd)
  return Either.right(JSON.parse(header, (_, value: unknown) => (isPointer(value) ? view(value) : value)))
}
