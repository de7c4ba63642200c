/* As registers.cl, for a background tile whose own sums are narrower than f32. Each tile sums
 * PROMOTION values of k from zero, and ordinary arithmetic adds that to the partition. The matrix
 * units meanwhile serve the other owners. */

#define STAGE_LAGS false

typedef struct {
    partition_t partition;
} acc_t;

INLINE void stage_begin(acc_t *acc, const args_t *args, const job_t *job)
{
    partition_clear(&acc->partition);
}

INLINE void stage_promote(acc_fragment *sums, local slab_t *slab, uint2 corner, uint2 more,
                          int first, team_t team)
{
    acc_fragment part;
    tile_open();
    UNROLL
    for (int k = first; k < first + PROMOTION; k += TILE_K) {
        lhs_fragment lhs;
        rhs_fragment rhs;
        tile_load_lhs(&lhs, slab->lhs, corner.x, more.x, k, team);
        tile_load_rhs(&rhs, slab->rhs, corner.y, more.y, k, team);
        if (k == first)
            tile_restart(&part, &lhs, &rhs);
        else
            tile_execute(&part, &lhs, &rhs, team);
    }
    tile_commit();
    tile_wait(0);
    tile_pin(&part);
    UNROLL
    for (int nth = 0; nth < TILE_RUNS; nth++)
        tile_set(sums, nth, tile_get(sums, nth) + tile_get(&part, nth));
    tile_pin(sums);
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
            stage_promote(&acc->partition.tiles[i][j], slab, corner,
                          (uint2)(i * TILE_STEP_M, j * TILE_STEP_N), k, team);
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
