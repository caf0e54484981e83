/** What every adapter must do. */
import { describe, expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import * as FastCheck from "effect/FastCheck"
import { hostIds, hosts } from "../../../../src/domain/router/hosts/Host.js"
import { decodeEvent, encodeAnswer, isFromAnotherHost, readEvent } from "../../../../src/domain/router/hosts/wire.js"
import { hookCommand, runsHook } from "../../../../src/domain/router/install/hookCommand.js"
import { Timeline } from "../../../../src/domain/router/transcripts/Timeline.js"
import { type Sample, samplesOf } from "../../../support/hosts/Samples.js"

const text = '修一下 "this"\n\\ $HOME `now`'

describe.each(hostIds)("%s", async (host) => {
  const adapter = hosts[host]
  const samples = await samplesOf(host)
  const rawOf = ({ event }: Sample) => Either.getOrThrow(decodeEvent({ session_id: "s1", cwd: "/work", ...event }))
  const read = (sample: Sample) =>
    readEvent(host, rawOf(sample), (sample.transcript ?? []).map((row) => JSON.stringify(row)).reverse())
  const inSession = { host, sessionId: "s1", cwd: "/work" }

  it("gives a prompt as it was typed, and the reply at a stop", () => {
    expect(read(samples.prompt(text))).toMatchObject({ _tag: "Prompt", ...inSession, prompt: text, planMode: false })
    expect(read(samples.stop(text))).toMatchObject({ _tag: "Stop", ...inSession, reply: text })
    expect(read(samples.stop(text))?.isEarly).toBeFalsy()
    expect(Object.keys(adapter.hooks)[0]).toBe(samples.prompt(text).event.hook_event_name)
    expect(isFromAnotherHost(host, rawOf(samples.prompt(text)), {})).toBe(false)
  })

  it("gives an edit's path and size", () => {
    const sample = samples.edit("/work/src/a b.ts")
    expect(read(sample)).toMatchObject({ _tag: "Edit", ...inSession, files: [{ path: "/work/src/a b.ts", lines: 3 }] })
    const { matcher = "" } = adapter.hooks[sample.event.hook_event_name] ?? {}
    expect(String(sample.event.tool_name)).toMatch(new RegExp(matcher))
  })

  it.each(["Unheard", "constructor", "__proto__"])("passes over an event named %s", (hook_event_name) => {
    expect(read({ event: { hook_event_name } })).toBeUndefined()
  })

  it.prop(
    "reads any of its events whatever stands in its own fields",
    [FastCheck.constantFrom(...Object.keys(adapter.hooks)), FastCheck.jsonValue({ maxDepth: 2 })],
    ([hook_event_name, junk]) => {
      const own = [samples.prompt(""), samples.stop(""), samples.edit("a")].flatMap(({ event }) => Object.keys(event))
      const raw = decodeEvent({
        ...Object.fromEntries(own.map((key) => [key, junk])),
        prompt: "",
        last_assistant_message: "",
        hook_event_name,
      })
      expect(() => Either.map(raw, (it) => readEvent(host, it, [JSON.stringify(junk), "{", ""]))).not.toThrow()
    },
    { fastCheck: { seed: 1 } },
  )

  it.each([undefined, true] as const)(
    "carries a text to the agent at a prompt and a stop, insisting: %s",
    (insists) => {
      for (const { event } of [samples.prompt(""), samples.stop("")]) {
        const answer = { output: { systemMessage: text, ...(insists && { insists }) }, notice: "for the user" }
        const lastLine = encodeAnswer(host, event.hook_event_name, answer).split("\n").at(-1) ?? ""
        expect(samples.heard(JSON.parse(lastLine))).toBe(text)
      }
    },
  )

  it("keeps the user's line from the agent, and prints nothing for no answer", () => {
    const { hook_event_name } = samples.stop("").event
    const output = encodeAnswer(host, hook_event_name, { output: null, notice: "for the user" })
    expect(output.includes("for the user")).toBe(adapter.notify !== undefined)
    expect(samples.heard(JSON.parse(output || "{}"))).toBeUndefined()
    expect(encodeAnswer(host, hook_event_name, { output: null })).toBe("")
  })

  it("adds one hook to each event of its file, and takes them out again", async () => {
    const { format } = (await adapter.setup()).setup
    const command = hookCommand(host, { shell: "sh", path: "/it's/turnout-hook.sh", isInDefaultHome: false }, true)
    const events = Object.entries(adapter.hooks).map(([event, { matcher }]) => ({ event, matcher }))
    const wiring = { file: "f", command, events }
    const hooksIn = (file: string) => Either.getOrThrow(format.inspect(file, wiring)).hooks
    const added = Either.getOrThrow(format.add("", wiring))
    expect(hooksIn(added)).toMatchObject(events.map(({ event }) => ({ event, isCurrent: true })))
    expect(runsHook(added)).toBe(true)
    expect(format.add(added, wiring)).toEqual(Either.right(added))
    expect(hooksIn(Either.getOrThrow(format.remove(added, wiring)))).toEqual([])
  })

  it.runIf(adapter.history)("counts the transcript lines that it doesn't know", async () => {
    const { history } = (await adapter.history?.()) ?? expect.fail()
    const timeline = new Timeline(history.shapes)
    for (const line of ["{", "null", '{"unheard":1}']) timeline.add(line)
    expect([timeline.events, timeline.unknownLines]).toEqual([[], 3])
  })
})
