/**
 * Types one prompt into an OpenCode server, waits until it has nothing left to do, and prints the session's last reply.
 * A plain `opencode run` exits at the first stop, as the terminal interface and the server don't.
 */
import { spawn } from "node:child_process"
import { setTimeout as sleep } from "node:timers/promises"

const [opencode, prompt, ...flags] = process.argv.slice(2)
const port = "18081"
const quietMillis = Number(process.env.QUIET_MILLIS ?? 3000)

const server = spawn(opencode, ["serve", "--hostname", "127.0.0.1", "--port", port], { stdio: ["ignore", "pipe", 2] })
await new Promise((listening) => server.stdout.on("data", (text) => String(text).includes(port) && listening()))

const ask = async (path, body) => {
  const post = body && { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) }
  const response = await fetch(`http://127.0.0.1:${port}${path}`, post)
  if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`)
  return response.json()
}

try {
  const earlier = flags.includes("--continue") ? await ask("/session") : []
  const { id } = earlier.find(({ parentID }) => !parentID) ?? (await ask("/session", { title: "A test" }))
  const agent = flags.includes("--plan") ? "plan" : undefined
  await ask(`/session/${id}/message`, { agent, parts: [{ type: "text", text: prompt }] })
  for (let busyAt = Date.now(); Date.now() - busyAt < quietMillis; await sleep(100))
    if (Object.keys(await ask("/session/status")).length > 0) busyAt = Date.now()
  const { parts } = (await ask(`/session/${id}/message`)).at(-1)
  console.log(parts.flatMap(({ type, text }) => (type === "text" ? text : [])).join(""))
} finally {
  server.kill()
}
