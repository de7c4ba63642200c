/* As registers.cl, for a background tile that takes k in parts: because its own sums are narrower
 * than f32, or because blocks of k have scales. While one owner adds a part, the matrix units serve
 * the others. */

#define STAGE_LAGS false
/* Only the matrix units read the slab. */
#define STAGE_FENCES false

typedef struct {
    partition_t partition;
    scales_t scales;
} acc_t;

INLINE void stage_begin(acc_t *acc, const args_t *args, const job_t *job)
{
    partition_clear(&acc->partition);
    scales_begin(&acc->scales, args, job);
}

/* Each owner has a table of its own, so that owners need not keep in step. */
INLINE void owner_meet(team_t team)
{
    asm volatile("bar.sync %0, 128;" ::"r"(1 + team.id / TILE_LANES) : "memory");
}

INLINE void part_start(acc_fragment *part, local slab_t *slab, uint2 corner, uint2 more, int k,
                       team_t team)
{
    tile_open();
    UNROLL
    for (int step = 0; step < PART_STEPS; step++) {
        lhs_fragment lhs;
        rhs_fragment rhs;
        int lhs_k = k + part_tile(LHS_INDEX, step) * TILE_K;
        int rhs_k = k + part_tile(RHS_INDEX, step) * TILE_K;
        tile_load_lhs(&lhs, slab->lhs, corner.x, more.x, lhs_k, team);
        tile_load_rhs(&rhs, slab->rhs, corner.y, more.y, rhs_k, team);
        if (step == 0)
            tile_restart(part, &lhs, &rhs);
        else
            tile_execute(part, &lhs, &rhs, team);
    }
    tile_commit();
}

INLINE void stage_execute(acc_t *acc, local slab_t *slab, team_t team)
{
    uint2 corner = partition_corner(team.id / TILE_LANES);
    tile_see_slab();
    UNROLL
    for (int k = 0; k < DEPTH; k += PROMOTION) {
        UNROLL
        for (int nth = 0; nth < TILES_M * TILES_N; nth++) {
            int i = nth / TILES_N, j = nth % TILES_N;
            uint2 more = (uint2)(i * TILE_STEP_M, j * TILE_STEP_N);
            acc_fragment part, *sums = &acc->partition.tiles[i][j];
            part_start(&part, slab, corner, more, k, team);
            if (HAS_BLOCK_SCALES && k == 0 && nth == 0) {
                owner_meet(team);
                scales_advance(&acc->scales, team);
                owner_meet(team);
            }
            tile_wait(0);
            tile_pin(&part);
            part_add(sums, &part, corner, more, k, team);
            tile_pin(sums);
        }
    }
}

INLINE void stage_drain(acc_t *acc)
{
}

INLINE void stage_end(acc_t *acc, const args_t *args, const job_t *job, team_t team)
{
    uint2 corner = partition_corner(team.id / TILE_LANES);
    writer_store(args, job, &acc->partition, corner, args->beta, team);
}
