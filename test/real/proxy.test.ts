/** The built commands behind tinyproxy, which asks for a password and logs what it passes on. */
import { readFileSync } from "node:fs"
import { connect, createServer as createTcpServer } from "node:net"
import { createServer } from "node:tls"
import { expect, it, onTestFinished } from "vitest"
import { promptEvent, sendEvent } from "../support/hook.js"
import { choice, jevReply } from "../support/modelServer.js"
import { sandbox } from "../support/sandbox.js"
import { serve } from "../support/serving.js"
import { studyIn, turns } from "../support/study.js"

const listening = (server) =>
  new Promise<number>((done) => server.listen(0, "127.0.0.1", () => done(server.address().port)))

const setUp = async () => {
  const box = sandbox()
  const jev = await serve((request) => jevReply(request, { route: choice("standard") }))

  const certify = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
  await box.exec("openssl", `${certify} -subj /CN=test -addext subjectAltName=IP:127.0.0.1`.split(" "))
  const tls = createServer({ key: box.read("key.pem"), cert: box.read("cert.pem") }, (socket) => {
    const inner = connect(Number(new URL(jev.url).port), "127.0.0.1").on("error", () => socket.destroy())
    socket
      .on("error", () => inner.destroy())
      .pipe(inner)
      .pipe(socket)
  })
  const https = `https://127.0.0.1:${await listening(tls)}`
  onTestFinished(() => void tls.close())

  const probe = createTcpServer()
  const port = await listening(probe)
  await new Promise((closed) => probe.close(closed))
  const log = box.write("proxy.log", "")
  box.write("proxy.conf", `Port ${port}\nListen 127.0.0.1\nLogFile "${log}"\nLogLevel Info\nBasicAuth me canary\n`)
  const { child, exit } = box.start("tinyproxy", ["-d", "-c", "proxy.conf"])
  onTestFinished(async () => {
    child.kill("SIGKILL")
    await exit
  })
  await expect.poll(() => readFileSync(log, "utf8"), { timeout: 20_000 }).toContain("Accepting connections")

  return {
    jev,
    urls: { http: jev.url, https },
    proxy: `http://me:canary@127.0.0.1:${port}`,
    trust: { NODE_EXTRA_CA_CERTS: box.path("cert.pem") },
    passed: () => readFileSync(log, "utf8").match(/(?<=Request \(.*\): )\w+/g) ?? [],
  }
}

const small = { variants: ["V0"], repeats: 1, limits: { retries: 0 } }
const schemes = [
  { scheme: "https", variable: "HTTPS_PROXY", method: "CONNECT" },
  { scheme: "http", variable: "http_proxy", method: "POST" },
]

it.each(schemes)(
  "a study and the remote layer reach $scheme through $variable",
  async ({ scheme, variable, method }) => {
    const { jev, urls, proxy, trust, passed } = await setUp()
    const env = { ...trust, [variable]: proxy }
    expect(await studyIn(urls[scheme], turns(3, 1), small).run([], env)).toMatchObject({ code: 0 })
    expect(jev.requests).toHaveLength(3)
    expect(new Set(passed())).toEqual(new Set([method]))

    const before = passed().length
    const remote = { TURNOUT_THRESHOLD: "1", TURNOUT_REMOTE: "jev", TURNOUT_REMOTE_BASE_URL: urls[scheme] }
    const { context } = await sendEvent(sandbox(), promptEvent("a purple heron"), { env: { ...env, ...remote } })
    expect(context).toContain("PLAN ●")
    expect(passed()).toHaveLength(before + 1)
    expect(jev.requests.filter(({ headers }) => headers["proxy-authorization"])).toEqual([])
  },
)

it.each(schemes)("NO_PROXY takes $scheme past the proxy", async ({ scheme, variable }) => {
  const { jev, urls, proxy, trust, passed } = await setUp()
  await studyIn(urls[scheme], turns(3, 1), small).run([], {
    ...trust,
    [variable]: proxy,
    NO_PROXY: "a.test, 127.0.0.1",
  })
  expect([jev.requests.length, passed()]).toEqual([3, []])
})

it.each(schemes)(
  "a proxy that refuses $scheme, or is no address, stops the run and is named",
  async ({ scheme, variable }) => {
    const { jev, urls, proxy, trust } = await setUp()
    for (const wrong of [proxy.replace("me:canary@", ""), proxy.replace("http:", "gopher:")]) {
      const study = studyIn(urls[scheme], turns(3, 1), small)
      const { code, stdout, stderr } = await study.run([], { ...trust, [variable]: wrong })
      expect([code, stderr]).toEqual([1, expect.stringMatching(/can't reach.*HTTPS_PROXY/)])
      expect(stdout + stderr + study.read("out/report.json")).not.toContain("canary")
    }
    expect(jev.requests).toEqual([])
  },
)
