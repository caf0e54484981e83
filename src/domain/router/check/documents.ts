const markup = /\.(?:md|mdx|markdown|rst|adoc|asciidoc|rdoc|textile|docx?|odt|rtf)$/i
const wellKnown =
  /(?:^|[\\/])(?:readme|licen[cs]e|copying|notice|authors|contributors|contributing|changelog|changes|history|news|notes|todo)(?:(?:[-_.][\w-]+)?\.txt)?$/i
const inDocsFolder = /(?:^|[\\/])(?:docs?|documentation)[\\/].*\.(?:txt|pdf|png|jpe?g|gif|svg|webp)$/i
const buildList = /(?:requirements|constraints|CMakeLists)[^\\/]*$/i

/**
 * Whether a path from the project's root names a document: something for people to read, which no test depends on.
 * Other text files, such as `requirements.txt` or a test's expected output, count as code.
 */
export const isDocument = (path: string): boolean =>
  markup.test(path) || wellKnown.test(path) || (inDocsFolder.test(path) && !buildList.test(path))
