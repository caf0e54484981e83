export { FileError } from "./domain/files/FileError.js"
export { InputError } from "./domain/files/InputError.js"
