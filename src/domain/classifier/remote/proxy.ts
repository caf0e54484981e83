/** Where a proxy is named. As in curl, the lower-case name wins. */
export const proxyVariables = { http: ["http_proxy", "HTTP_PROXY"], https: ["https_proxy", "HTTPS_PROXY"] } as const

/** The proxy for each scheme, as its variable spells it. */
export type Proxies = Readonly<Record<keyof typeof proxyVariables, string | undefined>>

const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(hostname)

/**
 * The proxy for a URL, before `NO_PROXY` has its say. A server on this machine, such as Ollama, is never called
 * through a proxy on another, which would see the text and could not reach it.
 */
export const proxyFor = (url: URL, proxies: Proxies): string | undefined => {
  const named = url.protocol === "https:" ? (proxies.https ?? proxies.http) : proxies.http
  if (named === undefined) return undefined
  const proxy = named.includes("://") ? named : `http://${named}`
  return isLoopback(url) && !(URL.canParse(proxy) && isLoopback(new URL(proxy))) ? undefined : proxy
}
