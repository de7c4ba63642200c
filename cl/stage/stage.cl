/* The stage level multiplies a slab of each input, as partitions of tiles. A variant defines acc_t,
 * which keeps a job's sums, and
 *   stage_begin    before a job's first slab
 *   stage_execute  adds one slab's product
 *   stage_end      after the last; the job's output is then written
 * and, to serve consumers, STAGE_LAGS and stage_drain, which background.cl explains, and
 * STAGE_FENCES, which puts a fence before a slab is given back.
 * The whole team calls them. The slab is ready, and stays untouched until the call returns: that
 * is the global level's care, along with every barrier. Edges are zeros by now. */

typedef struct {
    stage_t lhs[LHS_COPIES * lhs_slab_length] ALIGNED(SLAB_ALIGNMENT);
    stage_t rhs[RHS_COPIES * rhs_slab_length] ALIGNED(SLAB_ALIGNMENT);
} slab_t;
