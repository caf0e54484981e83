import { expect, it } from "vitest"
import { proxyFor } from "../../../../src/domain/classifier/remote/proxy.js"

it.each([
  ["https://api.example", { https: "http://a.example", http: "http://b.example" }, "http://a.example"],
  ["https://api.example", { http: "b.example:3128" }, "http://b.example:3128"],
  ["http://api.example", { https: "http://a.example" }, undefined],
  ["http://localhost:11434", { http: "http://b.example" }, undefined],
  ["http://[::1]:11434", { http: "not an address" }, undefined],
  ["http://localhost:11434", { http: "127.0.0.1:3128" }, "http://127.0.0.1:3128"],
])("%s with %j goes through %s", (url, proxies, proxy) => {
  expect(proxyFor(new URL(url), proxies)).toBe(proxy)
})
