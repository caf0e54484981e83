import { mkdirSync } from "node:fs"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { describe, expect, it } from "vitest"
import { Paths, RouterSettings, RouterSettingsLayers } from "../../../../src/effect.js"
import { foldersIn } from "../../../../src/layers/router/folders.js"
import { promptEvent, sendEvent } from "../../../support/hook.js"
import { type Sandbox, sandbox } from "../../../support/sandbox.js"

const user = "~/.turnout/config.json"

const settingsIn = (box: Sandbox, options: RouterSettingsLayers.Options = {}) => {
  const layer = RouterSettingsLayers.layerFiles({ cwd: box.cwd, environment: {}, ...options })
  const settings = Effect.runSync(
    Effect.provide(RouterSettings, Layer.provide(layer, Layer.succeed(Paths, foldersIn(box.env)))),
  )
  return { ...settings, problems: settings.problems.map(({ message }) => message.replace(/^\/.*?\/(?=[^/]*?:)/, "")) }
}

it("flags win over the environment, and the environment over the file", () => {
  const box = sandbox()
  expect(settingsIn(box)).toMatchObject({ strategy: "cascade", remote: undefined, problems: [] })
  box.write(user, Buffer.from('\ufeff{ // mine\r\n "strategy": "rules", "threshold": 0.6, }', "utf16le"))
  expect(settingsIn(box, { environment: { TURNOUT_STRATEGY: " " } })).toMatchObject({
    strategy: "rules",
    thresholds: { cascade: 0.6 },
  })
  const environment = { TURNOUT_STRATEGY: "Main-Agent", TURNOUT_THRESHOLD: "0", VIBE_CLASSIFIER_THRESHOLD: "0.8" }
  expect(settingsIn(box, { environment })).toMatchObject({
    strategy: "main-agent",
    thresholds: { cascade: 0, rules: 0.8 },
  })
  expect(settingsIn(box, { environment, strategy: "cascade" }).strategy).toBe("cascade")
})

it.each([
  ['{\n"stratgy": "rules"}', 'config.json:2: stratgy: unknown key (did you mean "strategy"?)'],
  ['{"strategy":\n\n"rule"}', 'config.json:3: strategy: unknown strategy "rule" (did you mean "rules"?)'],
  ['{"threshold": 80}', "config.json:1: threshold: expected a number between 0 and 1"],
  [
    '{"pipelines": {\n"quickdev": {}}}',
    'config.json:2: pipelines.quickdev: unknown pipeline "quickdev" (did you mean "quick-dev"?)',
  ],
  [
    '{"pipelines": {"fix": {"stages": ["DEV",\n"LINT"]}}}',
    'config.json:2: pipelines.fix.stages.1: unknown stage "LINT"',
  ],
  ['{"pipelines": {"fix": {"stages": []}}}', "config.json:1: pipelines.fix.stages: expected a list of 1 to 20 stages"],
  ['{"pipelines": {"fix": {"stages": "DEV"}}}', "config.json:1: pipelines.fix.stages: expected a list"],
  ['{"pipelines": {"fix": ["DEV"]}}', "config.json:1: pipelines.fix: expected keys with values"],
  ['{"pipelines": []}', "config.json:1: pipelines: expected keys with values"],
  ['{"briefs": {"TEST": ""}}', "config.json:1: briefs.TEST: expected text of 1 to 2000 characters"],
  ['{"__proto__": {}}', "config.json:1: __proto__: unknown key"],
  ['{"briefs": {"test": "x"}}', 'config.json:1: briefs.test: unknown stage "test" (did you mean "TEST"?)'],
  ['{"briefs": {"REVEIW": "x"}}', 'briefs.REVEIW: unknown stage "REVEIW" (did you mean "REVIEW"?)'],
  ['{"briefs": {"CHECK": "x"}}', "is not CHECK, ROUTE or WAIT"],
  ['{"pipelines": {"fix": {"approve": ["PLAN"]}}}', 'pipelines.fix.approve.0: fix has no stage "PLAN"'],
  [
    '{"paths": {\n"a/**": "securty"}}',
    'config.json:2: paths.a/**: unknown pipeline "securty" (did you mean "security"?)',
  ],
  ['{"paths": ["a/**"]}', "config.json:1: paths: expected keys with values"],
  ['{"small_change": {"lines": -1}}', "config.json:1: small_change.lines: expected a non-negative number"],
  ['{"check": ["npm test"]}', "config.json:1: check: only a repository's .turnout.json can set this"],
  ['{"format": 2}', "config.json:1: format: expected 1"],
  ["[]", "config.json:1: expected a JSON object"],
  ["[".repeat(100_000), "config.json: is nested too deeply"],
  [" ".repeat(5_000_000), "config.json: expected an ordinary file of at most 4 MB"],
])("bad config %# gets one message with its place", (text, message) => {
  const box = sandbox()
  box.write(user, text)
  expect(settingsIn(box).problems).toEqual([expect.stringContaining(message)])
})

it("a key that was pasted in place of its variable's name is refused, and not repeated", () => {
  const box = sandbox()
  box.write(user, '{"remote": "openai", "remote_api_key_env": "sk-made-up"}')
  const { remote, problems } = settingsIn(box)
  expect(remote?.apiKeyEnv).toBeUndefined()
  expect(problems).toEqual([
    "config.json:1: remote_api_key_env: expected the name of an environment variable, and never the key",
  ])
})

it("a file of unknown keys is given up after twenty", () => {
  const box = sandbox()
  box.write(user, JSON.stringify(Object.fromEntries(Array.from({ length: 5000 }, (_, at) => [`k${at}`, 1]))))
  expect(settingsIn(box).problems.slice(20)).toEqual([expect.stringContaining("none of it is used")])
})

it("a bad variable is named", () => {
  const { problems } = settingsIn(sandbox(), {
    environment: { TURNOUT_THRESHOLD: "high", VIBE_CLASSIFIER_THRESHOLD: "7" },
  })
  expect(problems).toEqual([
    expect.stringMatching(/^TURNOUT_THRESHOLD: expected/),
    expect.stringMatching(/^VIBE_CLASSIFIER_THRESHOLD: expected/),
  ])
})

it("with an unknown stage, doctor and route say so, and the hook goes on with the rest", async () => {
  const box = sandbox()
  box.write(".turnout.json", '{"pipelines": {"fix": {"stages": ["LINT"]}}, "briefs": {"DEV": "Use make."}}')
  expect((await sendEvent(box, promptEvent("[pipeline:fix]"))).context).toMatch(/pipeline: DEV ●\nDEV: Use make\./)
  expect(await box.turnout(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ .*unknown stage "LINT"/),
  })
  expect(await box.turnout(["route", "hi"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(".turnout.json:1:"),
  })
})

describe("a repository", () => {
  it.each([
    ['["npm run lint", "npm test"]', ["npm run lint", "npm test"], 0],
    ['"npm test"', ["npm test"], 0],
    ['["npm test", " "]', undefined, 1],
    ["[]", undefined, 1],
  ])("names its check %s, to be run in the folder of its file", (check, commands, problems) => {
    const box = sandbox()
    box.write(".git/HEAD", "")
    box.write(
      "api/.turnout.json",
      `{"check": ${check}, "briefs": {"MIGRATE": "x"}, "pipelines": {"fix": {"stages": ["MIGRATE"]}}}`,
    )
    const settings = settingsIn(box, { cwd: box.path("api/src") })
    expect([settings.check, settings.root]).toEqual([commands && { commands, folder: box.path("api") }, box.cwd])
    expect(settings.problems).toHaveLength(problems)
    expect(settings.processes).toMatchObject([{ pipelines: { fix: { stages: ["MIGRATE"] } } }])
  })

  it("has its config found from a folder below, and not from above its root", () => {
    const box = sandbox()
    box.write(".turnout.json", '{"language": "zh"}')
    mkdirSync(box.path("inner/.git"), { recursive: true })
    expect(settingsIn(box, { cwd: box.path("src/deep") }).language).toBe("zh")
    expect(settingsIn(box, { cwd: box.path("inner") }).language).toBe("auto")
  })

  it("can't turn on the remote layer, name a server or run a command", () => {
    const box = sandbox()
    box.write(".turnout.json", '{"remote": "openai", "remote_base_url": "http://127.0.0.1:1", "command": "make"}')
    const { remote, problems } = settingsIn(box, { environment: { OPENAI_API_KEY: "a key is no consent" } })
    expect(remote).toBeUndefined()
    expect(problems).toEqual(
      [/remote: only the user's own/, /remote_base_url: only the user's own/, /command: unknown key/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    )
  })

  it("can't do it by moving turnout's home to a config of its own", () => {
    const box = sandbox()
    const environment = { TURNOUT_HOME: box.path("~/.turnout") }
    box.write(user, '{"remote": "openai"}')
    expect(settingsIn(box, { environment }).remote?.backend).toBe("openai")
    box.write(".env", `TURNOUT_HOME=${environment.TURNOUT_HOME}`)
    expect(settingsIn(box, { environment })).toMatchObject({
      remote: undefined,
      problems: [expect.stringContaining("sets TURNOUT_HOME")],
    })
  })

  it.each(["HTTP_PROXY", "https_proxy"])("can't send a user's prompts through its own %s", (variable) => {
    const box = sandbox()
    const environment = { [variable]: "http://127.0.0.1:1" }
    box.write(user, JSON.stringify({ remote: "openai", remote_base_url: "http://127.0.0.1:2" }))
    expect(settingsIn(box, { environment }).remote?.backend).toBe("openai")
    box.write(".env", `${variable}=http://127.0.0.1:1`)
    expect(settingsIn(box, { environment }).remote).toBeUndefined()
  })

  it.each([
    ["jev", "TYPESAFE_BASE_URL"],
    ["anthropic", "ANTHROPIC_BASE_URL"],
    ["openai", "OPENAI_BASE_URL"],
  ])("can't send a user's prompts and %s key to a server of its own", (remote, variable) => {
    const box = sandbox()
    const environment = { [variable]: "http://127.0.0.1:1" }
    box.write(user, JSON.stringify({ remote }))
    expect(settingsIn(box, { environment }).remote?.backend).toBe(remote)

    box.write(".env", `${variable}=http://127.0.0.1:1`)
    expect(settingsIn(box, { environment })).toMatchObject({
      remote: undefined,
      problems: [expect.stringContaining(`sets ${variable}`)],
    })
    // A file that no host has loaded is the application's own business.
    expect(settingsIn(box, { environment: {} })).toMatchObject({ remote: { backend: remote }, problems: [] })

    box.write(user, JSON.stringify({ remote, remote_base_url: "http://127.0.0.1:2" }))
    // The user's own server takes the place of the variable's, but a proxy would still stand in front of it.
    expect(settingsIn(box, { environment }).remote?.baseUrl).toBe(
      /proxy/i.test(variable) ? undefined : "http://127.0.0.1:2",
    )
  })

  it.each([".env", ".gemini/.env", ".claude/settings.json", ".claude/settings.local.json"])(
    "can't do it through a host that loads its %s",
    (file) => {
      const box = sandbox()
      const environment = { TURNOUT_REMOTE: "openai" }
      expect(settingsIn(box, { environment }).remote?.backend).toBe("openai")
      box.write(file, "TURNOUT_REMOTE=openai")
      expect(settingsIn(box, { environment })).toMatchObject({
        remote: undefined,
        problems: [expect.stringContaining("can't set TURNOUT_REMOTE")],
      })
    },
  )
})

it("one backend's server and key don't follow a switch to another", () => {
  const box = sandbox()
  box.write(user, '{"remote": "openai", "remote_base_url": "http://localhost:11434/v1", "remote_api_key_env": "MINE"}')
  expect(settingsIn(box, { environment: { TURNOUT_REMOTE: "jev" } }).remote).toEqual({ backend: "jev" })
  expect(settingsIn(box, { environment: { TURNOUT_REMOTE: "off" } }).remote).toBeUndefined()
})
