import { readFileSync } from "node:fs"
import { join } from "node:path"
import { Converter } from "opencc-js"
import type { Reader } from "../../src/domain/classifier/text/passage.js"
import { firstHan, lastHan, type Simplifier } from "../../src/domain/classifier/text/tokens.js"
import type { EmbeddedModel } from "../../src/domain/router/model/EmbeddedModel.js"
import { buildLexicon } from "./buildLexicon.js"
import { corpusFolder, corpusRowOf, readAsks, readCorpus } from "./corpus.js"
import { trainEmbeddedModel } from "./trainEmbeddedModel.js"

/** OpenCC takes 100 ms to load, so its map of single characters goes into the weights. */
const buildSimplifier = (): Simplifier => {
  const [taiwanese, standard] = [Converter({ from: "tw", to: "cn" }), Converter({ from: "t", to: "cn" })]
  return Uint16Array.from({ length: lastHan - firstHan + 1 }, (_, at) => {
    // Twice, since a Simplified form may be a Traditional one too: 麼 is 么, which is 幺.
    const simplified = taiwanese(standard(taiwanese(String.fromCharCode(firstHan + at))))
    return simplified.length === 1 ? simplified.charCodeAt(0) : firstHan + at
  })
}

export const buildReader = (): Reader => {
  const simplifier = buildSimplifier()
  return { simplifier, lexicon: buildLexicon(readFileSync(join(corpusFolder, "word-classes.txt"), "utf8"), simplifier) }
}

export const buildModel = (): EmbeddedModel =>
  trainEmbeddedModel(readCorpus().map(corpusRowOf), readAsks(), buildReader())
