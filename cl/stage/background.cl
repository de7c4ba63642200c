/* As registers.cl, for a tile that multiplies in the background. stage_execute returns while this
 * slab is still being read, and only the slab before it is free. */

#define STAGE_LAGS true

typedef struct {
    partition_t partition;
} acc_t;

INLINE void stage_pin(acc_t *acc)
{
    UNROLL
    for (int nth = 0; nth < TILES_M * TILES_N; nth++)
        tile_pin(&acc->partition.tiles[nth / TILES_N][nth % TILES_N]);
}

INLINE void stage_begin(acc_t *acc, const args_t *args, const job_t *job)
{
    partition_clear(&acc->partition);
    stage_pin(acc);
}

INLINE void stage_execute(acc_t *acc, local slab_t *slab, team_t team)
{
    uint2 corner = partition_corner(team.id / TILE_LANES);
    /* What the copy engine brought needs no fence; what work-items copied does. */
    if (lhs_arrivals + rhs_arrivals > 2)
        fence_engines();
    asm volatile(SM90A "wgmma.fence.sync.aligned;" ::: "memory");
    UNROLL
    for (int k = 0; k < DEPTH; k += TILE_K)
        partition_execute(&acc->partition, slab->lhs, slab->rhs, corner, k, team);
    asm volatile(SM90A "wgmma.commit_group.sync.aligned;" ::: "memory");
    asm volatile(SM90A "wgmma.wait_group.sync.aligned 1;" ::: "memory");
}

INLINE void stage_drain(acc_t *acc)
{
    asm volatile(SM90A "wgmma.wait_group.sync.aligned 0;" ::: "memory");
    stage_pin(acc);
}

INLINE void stage_end(acc_t *acc, const args_t *args, const job_t *job, team_t team)
{
    uint2 corner = partition_corner(team.id / TILE_LANES);
    writer_store(args, job, &acc->partition, corner, args->beta, team);
}
