/**
 * The plugin that `install` writes. It runs inside OpenCode, so it decides nothing: it passes events to the hook, in a
 * process of its own, and goes on without an answer when that fails.
 */
export const pluginSource = (
  command: string,
): string => String.raw`// Passes OpenCode's events to turnout's hook. Whatever the hook does, OpenCode goes on.
import { spawn } from "node:child_process"
import { readFile } from "node:fs/promises"
import { resolve as resolvePath } from "node:path"

const command = ${JSON.stringify(command)}

/** The user waits for a prompt's answer. A stop may have to look at the whole working tree. */
const deadlineMillis = (event) => (event === "Stop" ? 15000 : 6000)
/** A hook that missed its deadline is left alone for this long, so that the user waits for it only once. */
const restMillis = 300000
const longestOutput = 100000
const editingTools = ["write", "edit", "apply_patch"]
const endsWithStageReport = /\[turnout: \w+ (pass|fail|skip[^\]\n]*)\]\s*$/

let restsUntil = 0

/** Gives the hook's answer, or an empty one. */
const runHook = (event) =>
  new Promise((resolve) => {
    if (Date.now() < restsUntil) return resolve({})
    const isGroup = process.platform !== "win32"
    const child = spawn(command, { shell: true, detached: isGroup, windowsHide: true, stdio: ["pipe", "pipe", "ignore"] })
    const giveUp = () => {
      restsUntil = Date.now() + restMillis
      clearTimeout(timer)
      resolve({})
      try {
        child.stdout.destroy()
        process.kill(isGroup ? -child.pid : child.pid, "SIGKILL")
      } catch {}
    }
    const timer = setTimeout(giveUp, deadlineMillis(event.hook_event_name))
    let output = ""
    child.on("error", giveUp).on("close", () => {
      clearTimeout(timer)
      try {
        resolve(Object(JSON.parse(output)))
      } catch {
        resolve({})
      }
    })
    child.stdout.setEncoding("utf8").on("data", (text) => (output += text).length > longestOutput && giveUp())
    child.stdin.on("error", () => {}).end(JSON.stringify(event))
  })

const textOf = (parts) => parts.flatMap((part) => (part.type === "text" && !part.synthetic ? part.text : [])).join("\n")

/** OpenCode fails the user's turn when a plugin's hook throws. */
const guarded = (hooks) =>
  Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, (...args) => hook(...args).catch(() => {})]))

export const Turnout = async ({ client, directory }) => {
  /** By session: its latest prompt's message, the last reply that the hook has heard, and whether a brief is unanswered. */
  const sessions = new Map()
  /** The sessions whose next prompt is the text of a slash command. */
  const inCommand = new Set()
  /** By tool call: what a file held before it was written anew, since that result has no diff. */
  const overwritten = new Map()
  let queue = Promise.resolve()

  /** Sends one event at a time, so that a stop comes after its edits. Gives the text for the agent, if any. */
  const ask = async (hook_event_name, session_id, fields) => {
    const permission_mode = sessions.get(session_id)?.prompt.agent === "plan" ? "plan" : "default"
    const event = { hook_event_name, session_id, cwd: directory, permission_mode, ...fields }
    queue = queue.then(() => runHook(event)).catch(() => ({}))
    const { text, notice } = await queue
    if (typeof notice === "string") client.tui.showToast({ body: { message: notice, variant: "info" } }).catch(() => {})
    return typeof text === "string" && text !== "" ? text : undefined
  }

  /** A subagent has a session of its own. This gives the user's session that it works for. */
  const rootOf = async (id) => {
    const parent = sessions.has(id) ? undefined : (await client.session.get({ path: { id } })).data.parentID
    return parent ? rootOf(parent) : id
  }

  const latestMessages = async (id, limit) => (await client.session.messages({ path: { id }, query: { limit } })).data

  /** The user doesn't see this part. A fork copies it, and so shows which session it came from. */
  const partFor = (id, text) => ({ type: "text", text, synthetic: true, metadata: { turnoutSession: id } })

  const resume = async (id) => {
    const parts = (await latestMessages(id, 200)).flatMap(({ parts }) => parts)
    const author = parts.findLast((part) => part.metadata?.turnoutSession)?.metadata.turnoutSession
    return author && ask("Resume", id, { parent_id: author === id ? undefined : author })
  }

  /** A stop can't be refused, so the agent goes on with a new message, under the same agent and model. */
  const stop = async (id, messageID, reply, noReply) => {
    const session = sessions.get(id)
    if (session.heard === messageID) return
    session.heard = messageID
    const text = await ask("Stop", id, { last_assistant_message: reply })
    session.isOwed = text !== undefined
    if (text === undefined) return
    const { agent, model, system, tools, format } = session.prompt
    const body = { agent, model, variant: model.variant, system, tools, format, noReply, parts: [partFor(id, text)] }
    await client.session[noReply ? "prompt" : "promptAsync"]({ path: { id }, body })
  }

  /** A turn that was interrupted, failed or only compacted the session is no stop. */
  const stopAtIdle = async (id) => {
    const [{ info, parts }] = await latestMessages(id, 1)
    if (info.finish && info.finish !== "tool-calls" && !info.error && !info.summary)
      await stop(id, info.id, textOf(parts), false)
  }

  let stopping = Promise.resolve()

  return guarded({
    "command.execute.before": async ({ sessionID }) => void inCommand.add(sessionID),

    "chat.message": async ({ sessionID: id }, { message, parts }) => {
      const isCommand = inCommand.delete(id)
      const prompt = textOf(parts)
      if (prompt === "" || (await rootOf(id)) !== id) return
      const isNew = !sessions.has(id)
      sessions.set(id, { ...sessions.get(id), prompt: message, isOwed: false })
      const texts = [isNew && (await resume(id).catch(() => {})), await ask("Prompt", id, { prompt: isCommand ? "/command" : prompt })]
      const text = texts.filter(Boolean).join("\n")
      if (text) parts.push({ ...partFor(id, text), id: parts.at(-1).id + "t", sessionID: id, messageID: message.id })
    },

    "tool.execute.before": async ({ tool, callID }, { args }) => {
      if (tool === "write") overwritten.set(callID, await readFile(resolvePath(directory, args.filePath), "utf8"))
    },

    "tool.execute.after": async ({ tool, sessionID, callID, args }, { metadata }) => {
      if (!editingTools.includes(tool)) return
      const old_content = overwritten.get(callID)
      overwritten.delete(callID)
      const changed_lines = metadata?.filediff && metadata.filediff.additions + metadata.filediff.deletions
      void ask("Edit", await rootOf(sessionID), { tool_input: args, changed_lines, old_content }).catch(() => {})
    },

    // A message that is added before the reply ends keeps the session busy. Once it is idle, "opencode run" has exited.
    "experimental.text.complete": async ({ sessionID, messageID }, { text }) => {
      if (!sessions.has(sessionID) || !endsWithStageReport.test(text.slice(-1000))) return
      const { data } = await client.session.message({ path: { id: sessionID, messageID } })
      if (!data.info.summary) await stop(sessionID, messageID, text, true)
    },

    "shell.env": async ({ sessionID }, { env }) => {
      if (sessionID) env.OPENCODE_SESSION_ID = await rootOf(sessionID)
    },

    event: async ({ event: { type, properties } }) => {
      const id = properties.sessionID ?? properties.info?.id
      if (!sessions.has(id)) return
      if (type === "session.idle") stopping = stopAtIdle(id).catch(() => {})
      if (type === "session.compacted") await ask("Compact", id)
      if (type === "session.deleted") await ask("End", id, { reason: "clear" })
    },

    dispose: async () => {
      const end = async () => {
        await stopping
        // "opencode run" exits as soon as the session is idle, and shows no toast.
        for (const [id, { isOwed }] of sessions)
          if (isOwed) console.error("turnout: the pipeline is not done. Go on with: opencode run --session " + id + " continue")
        for (const id of sessions.keys()) await ask("End", id, { reason: "exit" })
      }
      await Promise.race([end(), new Promise((resolve) => setTimeout(resolve, 3000).unref())])
    },
  })
}
`
