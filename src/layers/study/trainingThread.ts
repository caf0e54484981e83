/** The entry point of a thread that trains. It is a bundle of its own, which the commands and the library both start. */
import { parentPort, workerData } from "node:worker_threads"
import { trainFolds } from "../../domain/study/local/training.js"

for (const result of trainFolds(workerData)) parentPort?.postMessage(result)
