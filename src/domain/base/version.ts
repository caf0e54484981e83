/** The package's version. A test keeps it equal to package.json's. */
export const version = "0.1.0"

/** The format version of the router's files: sessions, stats, faults and configs. */
export const storedFormat = 1
