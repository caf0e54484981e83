import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"

/** Reads a stream until `isEnough`, and gives what it read beside a stream that starts over from the beginning. */
export const peek = <A, E>(
  stream: Stream.Stream<A, E>,
  isEnough: (seen: ReadonlyArray<A>) => boolean,
): Effect.Effect<readonly [ReadonlyArray<A>, Stream.Stream<A, E>], E, Scope.Scope> =>
  Effect.gen(function* () {
    const pull = yield* Stream.toPull(stream)
    const seen: Array<A> = []
    while (!isEnough(seen)) {
      const next = yield* pull.pipe(
        Effect.asSome,
        Effect.catchAll(Option.match({ onNone: () => Effect.succeedNone, onSome: Effect.fail<E> })),
      )
      if (Option.isNone(next)) return [seen, Stream.fromIterable(seen)]
      seen.push(...next.value)
    }
    return [seen, Stream.concat(Stream.fromIterable(seen), Stream.repeatEffectChunkOption(pull))]
  })
