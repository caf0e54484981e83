/** Runs inside a network namespace: offers the test's model server on loopback there, and runs a host against it. */
import { spawn } from "node:child_process"
import { connect, createServer } from "node:net"

const [socketPath, port, command, ...args] = process.argv.slice(2)

createServer((client) => {
  const server = connect(socketPath)
  for (const socket of [client, server]) socket.on("error", () => socket.destroy())
  client.pipe(server).pipe(client)
}).listen(Number(port), "127.0.0.1", () => {
  spawn(command, args, { stdio: "inherit" }).on("close", (code) => process.exit(code ?? 1))
})
