/** A really full disk and a really read-only one, mounted over the home in a namespace of the test's own. */
import { describe, expect, it } from "vitest"
import { promptEvent, stopEvent } from "../support/hook.js"
import { cliPath, hookPath, sandbox } from "../support/sandbox.js"

const settings = '{ "model": "mine" }'

describe.each([
  ["full", 'cat /dev/zero > "$HOME/filler" 2>/dev/null', 'rm "$HOME/filler"', "the disk is full"],
  ["read-only", 'mount -o remount,bind,ro "$HOME"', 'mount -o remount,bind,rw "$HOME"', "the file system is read-only"],
])("a %s home", (_, spoil, mend, reason) => {
  it("lets the agent go on, gets a clear error from install and doctor, and loses nothing", async () => {
    const box = sandbox()
    box.write("prompt.json", JSON.stringify(promptEvent("[pipeline:quick-dev] go")))
    box.write("other.json", JSON.stringify(promptEvent("[pipeline:fix] go", { session_id: "s2" })))
    box.write("stop.json", JSON.stringify(stopEvent("[turnout: DEV pass]")))
    const script = `
      mount -t tmpfs -o size=256k none "$HOME" || exit 9
      mkdir "$HOME/.claude" && printf %s '${settings}' > "$HOME/.claude/settings.json"
      hook() { "$NODE" "$HOOK" claude < "$1" > "$2" || exit 8; }
      hook prompt.json started.out
      ${spoil}
      hook other.json other.out
      hook stop.json spoilt.out
      "$NODE" "$CLI" install claude 2> install.out
      "$NODE" "$CLI" doctor > doctor.out
      ${mend}
      hook stop.json mended.out
      cp "$HOME/.claude/settings.json" settings.out`
    const env = { NODE: process.execPath, HOOK: hookPath, CLI: cliPath }
    const { code, stderr } = await box.exec("unshare", [process.getuid?.() === 0 ? "-m" : "-rm", "sh", "-c", script], {
      env,
    })
    expect(code, stderr).toBe(0)

    expect(box.read("other.out")).toContain("DEV: Make")
    expect(box.read("spoilt.out")).toBe("")
    expect(box.read("install.out")).toMatch(new RegExp(`^turnout: can't write .*: ${reason}\n$`))
    expect(box.read("doctor.out")).toContain(reason)
    expect(box.read("mended.out")).toContain("REVIEW: Read")
    expect(box.read("settings.out")).toBe(settings)
  })
})
