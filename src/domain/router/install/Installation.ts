import type { JsonExtra } from "./jsonExtras.js"

/** Something in a host's own file that keeps the host from running the hooks in it. */
export type Obstacle =
  | { readonly _tag: "SwitchedOff"; readonly setting: string }
  | { readonly _tag: "Unparsed"; readonly extra: JsonExtra; readonly line: number }

/** What one host's file holds of turnout's. */
export interface Installation {
  readonly file: string
  /** False where the file is the user's own, even if it was reached as a project's. */
  readonly isForProject: boolean
  /** The events that have a hook of ours, and those that lack one. */
  readonly hooked: ReadonlyArray<string>
  readonly unhooked: ReadonlyArray<string>
  readonly obstacle: Obstacle | undefined
  /** What the user has to do in the host itself, which turnout can't see. */
  readonly userMust: string | undefined
}

/** How a sample prompt fared. A hook that is not as `install` writes it stays `untried`, since it could run anything. */
export type HookTrial = "answered" | "silent" | "no script" | "untried"
