/* Reads a slab into registers at the start and stores it at the finish, so that the reads are in
 * flight during the work between. It takes any input. */

typedef struct {
    op(vector) held[op(cycles)];
} op(loader);

INLINE void op(fetch)(op(loader) * loader, const args_t *args, const job_t *job, long k, bool whole,
                      team_t team)
{
    uint2 place = op(place)(team.id);
    UNROLL
    for (int cycle = 0; cycle < op(cycles); cycle++) {
        uint2 more = op(place)(cycle * LOADER_ITEMS);
        if (op(takes_part)(cycle, team))
            loader->held[cycle] =
                op(read)(args, job, (int)place.x + (int)more.x, k + place.y + more.y, whole);
    }
}

INLINE void op(start)(slab_pointer slab, op(loader) * loader, const args_t *args, const job_t *job,
                      long k, team_t team)
{
    if (op(slab_is_whole)(job, k))
        op(fetch)(loader, args, job, k, true, team);
    else
        op(fetch)(loader, args, job, k, false, team);
}

INLINE void op(finish)(slab_pointer slab, op(loader) * loader, team_t team)
{
    UNROLL
    for (int cycle = 0; cycle < op(cycles); cycle++)
        if (op(takes_part)(cycle, team))
            op(put)(slab, op(place)(team.id), op(place)(cycle * LOADER_ITEMS), loader->held[cycle]);
}
