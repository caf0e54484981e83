import type { Questions } from "../Question.js"

/** What the questions are about. */
export type State = string | Readonly<Record<string, unknown>> | ReadonlyArray<unknown>

/** Questions about one state. */
export interface Inquiry<Q extends Questions = Questions> {
  readonly state: State
  readonly questions: Q
  /** Never sent. It keeps equal requests apart in a cache, since a service may answer each differently. */
  readonly sample?: { readonly id: string; readonly repeat: number } | undefined
}

/** What goes over the wire, but for the headers. */
export interface Call {
  readonly url: string
  readonly body: unknown
}
