import { hookPath, type RunOptions, type Sandbox } from "./sandbox.js"

export const promptEvent = (prompt: unknown, more: object = {}) => ({
  hook_event_name: "UserPromptSubmit",
  session_id: "s1",
  prompt,
  ...more,
})

export const stopEvent = (reply: unknown, more: object = {}) => ({
  hook_event_name: "Stop",
  session_id: "s1",
  last_assistant_message: reply,
  ...more,
})

/** What the hook's stdout says. It throws unless the hook exited 0 with one JSON object or nothing. */
export const answerIn = ({ code, stdout, stderr }: { code: number | null; stdout: string; stderr: string }) => {
  if (code !== 0 || stderr !== "") throw new Error(`the hook exited ${code}: ${stderr}`)
  const json = stdout === "" ? undefined : JSON.parse(stdout)
  return {
    json,
    context: json?.hookSpecificOutput?.additionalContext as string | undefined,
    /** Whether a stop goes on, by a block or quietly. */
    blocks: json?.decision === "block" || json?.hookSpecificOutput?.hookEventName === "Stop",
  }
}

/** Sends the built hook one event. */
export const sendEvent = async (box: Sandbox, event: object | string, options: RunOptions & { host?: string } = {}) => {
  const input = typeof event === "string" ? event : JSON.stringify({ cwd: box.cwd, ...event })
  return answerIn(await box.exec(process.execPath, [hookPath, options.host ?? "claude"], { ...options, input }))
}
