/** An event as its host sends it, cut down to the fields that matter, with the transcript's rows at that moment. */
export interface Sample {
  readonly event: { readonly hook_event_name: string; readonly [field: string]: unknown }
  readonly transcript?: ReadonlyArray<object>
}

/** What the contract suite needs of a host. Each has a file of its own name here, which exports `samples`. */
export interface Samples {
  readonly prompt: (text: string) => Sample
  readonly stop: (reply: string) => Sample
  /** A new file of three lines. */
  readonly edit: (path: string) => Sample
  /** The text that the host would give its model, from the hook's output. */
  readonly heard: (output: ReturnType<typeof JSON.parse>) => string | undefined
}

export const samplesOf = async (host: string): Promise<Samples> =>
  (await import(/* @vite-ignore */ `./${host}.ts`)).samples
