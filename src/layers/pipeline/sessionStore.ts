export { layerFile } from "./sessionStoreFile.js"
export { layerMemory } from "./sessionStoreMemory.js"
