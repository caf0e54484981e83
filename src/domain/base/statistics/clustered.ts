/**
 * Intervals for shares of items that come in clusters, where the items of one cluster may all go the same way.
 *
 * Clopper and Pearson's upper end is what the share could be, had one more item been counted. Here it is one more
 * cluster, as in Fay and Feuer's interval for weighted counts, and the counts are divided by the design effect, as in
 * Korn and Graubard's. The extra cluster matters most where nothing was counted, since the data then can't show how
 * items bunch. With one item to a cluster, the interval is exactly Clopper and Pearson's.
 */
import { betaCdf, betaQuantile } from "./beta.js"
import { difference, type Interval, type Proportion } from "./Proportion.js"
import { sum } from "./summaries.js"

/** Sums over clusters that each have `count` out of `of`. They are all that an interval needs. */
export interface ClusterSums {
  count: number
  of: number
  countSquared: number
  countTimesOf: number
  ofSquared: number
}

export const noClusters = (): ClusterSums => ({ count: 0, of: 0, countSquared: 0, countTimesOf: 0, ofSquared: 0 })

export const addCluster = (sums: ClusterSums, count: number, of: number): void => {
  sums.count += count
  sums.of += of
  sums.countSquared += count * count
  sums.countTimesOf += count * of
  sums.ofSquared += of * of
}

/** The sums that `times` as many clusters like these would have. */
const grown = (sums: ClusterSums, times: number): ClusterSums => ({
  count: sums.count * times,
  of: sums.of * times,
  countSquared: sums.countSquared * times,
  countTimesOf: sums.countTimesOf * times,
  ofSquared: sums.ofSquared * times,
})

/** The sums of the items that were not counted. */
const complement = ({ count, of, countSquared, countTimesOf, ofSquared }: ClusterSums): ClusterSums => ({
  count: of - count,
  of,
  countSquared: ofSquared - 2 * countTimesOf + countSquared,
  countTimesOf: ofSquared - countTimesOf,
  ofSquared,
})

/** The size of the cluster that the average item is in. */
export const clusterSize = ({ of, ofSquared }: ClusterSums): number => ofSquared / of

/** The beta distribution of the share's upper end, after one more cluster of `extra` items that are all counted. */
const upperBeta = (sums: ClusterSums, extra: number): readonly [a: number, b: number] => {
  const all = { ...sums }
  addCluster(all, extra, extra)
  const share = all.count / all.of
  const variance = all.countSquared - 2 * share * all.countTimesOf + share * share * all.ofSquared
  const designEffect = all.ofSquared === all.of ? 1 : Math.max(1, variance / (all.count * (1 - share)))
  return [all.count / designEffect, (all.of - all.count) / designEffect]
}

/** The extra cluster's size, as a part of the usual one. With less, `bench:verdict` finds intervals too narrow. */
const extraShare = 2 / 3

const upperEnd = (sums: ClusterSums): number =>
  sums.count >= sums.of ? 1 : betaQuantile(0.975, ...upperBeta(sums, 1 + (clusterSize(sums) - 1) * extraShare))

/** An interval, as it would be with `times` as many clusters like the ones seen. */
export type GrowingInterval = (times: number) => Interval

export const shareInterval =
  (sums: ClusterSums): GrowingInterval =>
  (times) => ({ low: difference(1, upperEnd(complement(grown(sums, times)))), high: upperEnd(grown(sums, times)) })

/** Null for a zero denominator: no figure is not a figure of zero. */
export const clusteredProportion = (sums: ClusterSums): Proportion | null =>
  sums.of === 0 ? null : { value: sums.count / sums.of, count: sums.count, of: sums.of, ...shareInterval(sums)(1) }

/** The p-value against a true share of `limit` or more. The extra cluster is a whole one, so it holds for any bunching. */
export const chanceOfSoFew = (sums: ClusterSums, limit: number): number =>
  sums.count >= sums.of ? 1 : 1 - betaCdf(limit, ...upperBeta(sums, clusterSize(sums)))

/** One cluster's part in two shares, `count ÷ of` and `baseCount ÷ baseOf`. */
export interface PairedCluster {
  count: number
  of: number
  baseCount: number
  baseOf: number
}

/** The interval of the first share less the second, made from their own two intervals (Zou and Donner's MOVER). */
export const differenceInterval = (clusters: ReadonlyArray<PairedCluster>): GrowingInterval | null => {
  const [own, base] = [noClusters(), noClusters()]
  for (const { count, of, baseCount, baseOf } of clusters) {
    addCluster(own, count, of)
    addCluster(base, baseCount, baseOf)
  }
  if (own.of === 0 || base.of === 0) return null
  const [ownShare, baseShare] = [own.count / own.of, base.count / base.of]

  const ownResidual = ({ count, of }: PairedCluster): number => count - ownShare * of
  const baseResidual = ({ baseCount, baseOf }: PairedCluster): number => baseCount - baseShare * baseOf
  const product = (a: typeof ownResidual, b: typeof ownResidual): number =>
    clusters.reduce((total, cluster) => total + a(cluster) * b(cluster), 0)
  const correlation =
    product(ownResidual, baseResidual) /
      Math.sqrt(product(ownResidual, ownResidual) * product(baseResidual, baseResidual)) || 0
  const reach = (a: number, b: number): number => Math.sqrt(Math.max(0, a * a + b * b - 2 * correlation * a * b))

  return (times) => {
    const [a, b] = [shareInterval(own)(times), shareInterval(base)(times)]
    return {
      low: difference(ownShare - baseShare, reach(ownShare - a.low, b.high - baseShare)),
      high: difference(ownShare - baseShare, -reach(a.high - ownShare, baseShare - b.low)),
    }
  }
}

/** The t interval of a mean, from each cluster's total as `count` and its size as `of`. Null under two clusters. */
export const meanInterval = (clusters: ReadonlyArray<Pick<PairedCluster, "count" | "of">>): Interval | null => {
  const freedom = clusters.length - 1
  if (freedom < 1) return null
  const items = sum(clusters.map(({ of }) => of))
  const mean = sum(clusters.map(({ count }) => count)) / items
  const variance = (sum(clusters.map(({ count, of }) => (count - mean * of) ** 2)) * clusters.length) / freedom
  const t = Math.sqrt(freedom * (1 / betaQuantile(0.05, freedom / 2, 0.5) - 1))
  const reach = (t * Math.sqrt(variance)) / items
  return { low: mean - reach, high: mean + reach }
}
