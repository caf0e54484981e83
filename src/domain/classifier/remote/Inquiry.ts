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

/** What a backend is sent, but for its key. */
export interface Call {
  /** For a command, its program's name. */
  readonly url: string
  readonly body: unknown
  /** What else tells it from another call, such as a command's arguments. It holds no variable's value. */
  readonly settings?: unknown
}
