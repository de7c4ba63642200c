/* A CPU's writer. It adds straight from memory, and so can take a whole tile at once. Its wide runs
 * are slow to compile at an edge, with scales, when rounded to 16 bits or through a user's
 * function, so there they go one by one. */

enum {
    ALWAYS_ROLLED = sizeof(output_real) == 2 || OUT_READS_SCALES || OUT_CALLS_USER,
    WHOLE_GROUP = ALWAYS_ROLLED ? 1 : TILE_RUNS,
    EDGE_GROUP = 1,
    UNROLLS_INSIDE = false
};
