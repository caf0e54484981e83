/** The format version of the router's files: sessions, stats, faults and configs. */
export const storedFormat = 1
