/* A writer is the epilogue of a partition: out = alpha sums + beta out, where beta = 0 does not
 * read out. Every lane of the owner calls writer_store, and a consumer calls writer_close before it
 * ends.
 *
 * This variant writes each run from the registers that hold it, by way of groups.cl. */

#ifdef PROMOTION
#define KEEPS_TWO_SUMS true
#else
#define KEEPS_TWO_SUMS false
#endif

enum {
    /* On Intel's GPUs, the addresses of several long runs at an edge would spill. */
    MOST_IN_FLIGHT = LESSER(REQUIRED_LANES && TILE_LANES == 1 ? 1 : 8, 128 / sizeof(run_t)),
    WHOLE_GROUP = PARTITION_RUNS % MOST_IN_FLIGHT == 0 ? MOST_IN_FLIGHT
                  : PARTITION_RUNS % 2 == 0            ? 2
                                                       : 1,
    EDGE_GROUP = WHOLE_GROUP,
    ALWAYS_ROLLED = false,
    /* The other kernels have no registers or compile time to spare for that. */
    UNROLLS_INSIDE = TILE_LANES > 1 && !OWNER_ARENA_BYTES && !REQUIRED_LANES &&
                     PARTITION_RUNS * sizeof(run_t) <= 256 && sizeof(input_t) > 1 &&
                     !KEEPS_TWO_SUMS && !OUT_READS_SCALES && !OUT_CALLS_USER
};
