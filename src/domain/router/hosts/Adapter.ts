import type { Setup } from "../install/Setup.js"
import type { SessionId } from "../pipeline/SessionId.js"
import type { History } from "../transcripts/History.js"
import type { Abilities } from "./Abilities.js"
import type { Activity } from "./Activity.js"
import type { RawEvent } from "./RawEvent.js"

export type Variables = Readonly<Record<string, string | undefined>>

/** What an event comes to. The session, folder and plan mode are taken from the usual fields unless given here. */
export type EventReading = Activity & {
  /** The transcript lacks a row that the host is about to write. The event is read again, for up to a second. */
  readonly isEarly?: boolean
}

/** One of the host's events that turnout listens to. */
export interface Hook {
  /** The host's own filter, such as the names of its editing tools. */
  readonly matcher?: string
  /**
   * Undefined for an event to pass over. `transcript` gives the lines of the event's transcript, the newest first. It
   * reads the file only as far as it is iterated.
   */
  readonly read: (raw: RawEvent, transcript: Iterable<string>) => EventReading | undefined
  /** The output's fields that carry a text to the agent. Absent where the host takes none at this event. */
  readonly tell?: (text: string, at: { readonly event: string; readonly insists: boolean }) => object
}

/** All that turnout knows of one coding agent. */
export interface Adapter extends Abilities {
  readonly name: string
  /** The user's folder for this host, as the parts of its path. */
  readonly folder: (variables: Variables, home: string) => ReadonlyArray<string>
  /** The file that holds our hooks: relative to that folder, and relative to a project. */
  readonly hookFile: { readonly user: string; readonly project: string }
  /** A project's files that the host loads into a hook's environment. */
  readonly environmentFiles: ReadonlyArray<string>
  /** The variable that holds the session's id in the agent's shell. */
  readonly sessionVariable: string | undefined
  /** Set where the agent's shell may not have the PATH that a hook has. */
  readonly shellResetsPath?: true
  /** The variable that holds the project's folder in a hook, whose event may come from a folder below it. */
  readonly projectVariable: string | undefined
  /** By the host's name for the event. The prompt's comes first. */
  readonly hooks: Readonly<Record<string, Hook>>
  /** The output's fields that show the user a line. Absent where the host shows none. */
  readonly notify?: (line: string) => object
  /** Set where those fields are a line of JSON of their own, ahead of the answer. */
  readonly notifiesApart?: true
  /** A session's transcript, relative to the host's folder, for the events that don't name it. */
  readonly transcriptFile?: (session: SessionId) => string
  /** For a host that also runs the hooks in other hosts' settings: whether it sent this event. Those then stay silent. */
  readonly isSenderOf?: (raw: RawEvent, variables: Variables) => boolean
  /** These two are loaded on demand, which keeps them out of the hook. */
  readonly setup: () => Promise<{ readonly setup: Setup }>
  /** Absent where the host keeps its conversations in no form that turnout reads. */
  readonly history?: () => Promise<{ readonly history: History }>
}
