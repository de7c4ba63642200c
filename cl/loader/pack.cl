/* One work-item copies the whole slab at the start, in the input's own order. It fills only what
 * a memory stage reads: the job's rows, rounded up to a tile, and the job's range of k. */

typedef int op(loader);

INLINE void op(pack_line)(slab_pointer slab, const args_t *args, const job_t *job, long k,
                          uint line, uint begin, uint end, bool whole)
{
    for (uint along = begin; along < end; along += OP(WIDTH)) {
        uint2 place = OP(K_MAJOR) ? (uint2)(line, along) : (uint2)(along, line);
        op(put)(slab, place, 0, op(read)(args, job, place.x, k + place.y, whole));
    }
}

INLINE void op(start)(slab_pointer slab, op(loader) * loader, const args_t *args, const job_t *job,
                      long k, team_t team)
{
    uint rows = min(job->op(rows), OP(ROWS)), depth = min(job->k_end - k, (long)DEPTH);
    uint tile_rows = CEIL_DIV(rows, OP(TILE)) * OP(TILE);
    uint lines = OP(K_MAJOR) ? tile_rows : depth, length = OP(K_MAJOR) ? depth : tile_rows;
    for (uint line = 0; line < lines; line++) {
        uint inside = OP(K_MAJOR) ? (line < rows ? depth : 0) : rows;
        uint whole = inside / OP(WIDTH) * OP(WIDTH);
        op(pack_line)(slab, args, job, k, line, 0, whole, true);
        op(pack_line)(slab, args, job, k, line, whole, length, false);
    }
}

INLINE void op(finish)(slab_pointer slab, op(loader) * loader, team_t team)
{
}
