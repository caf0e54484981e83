import { expect, it } from "vitest"
import { retryAfterMs } from "../../../../src/domain/classifier/remote/statusError.js"

const now = Date.parse("2026-09-27T10:00:00Z")

it.each([
  [{}, undefined],
  [{ "retry-after": " " }, undefined],
  [{ "retry-after": "0" }, 0],
  [{ "retry-after": "1.5" }, 1500],
  [{ "retry-after": "Sun, 27 Sep 2026 10:00:07 GMT" }, 7000],
  [{ "retry-after": "Sun, 27 Sep 2026 09:00:00 GMT" }, undefined],
  [{ "retry-after": "9", "retry-after-ms": "250" }, 250],
  [{ "retry-after": "3600" }, undefined],
])("%j asks for %s ms", (headers, wait) => {
  expect(retryAfterMs({ headers, body: "" }, now)).toBe(wait)
})

const geminis = JSON.stringify([
  { error: { code: 429, details: [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "7.5s" }] } },
])

it.each([geminis, JSON.stringify({ error: { message: geminis } })])("the body %s asks for 7.5 s", (body) => {
  expect(retryAfterMs({ headers: {}, body }, now)).toBe(7500)
})
