export { layerFile, makeFile } from "./sessionStoreFile.js"
export { layerMemory } from "./sessionStoreMemory.js"
