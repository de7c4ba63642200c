/* What the probes share. A probe is a kernel that follows a whole program, calls one level, and
 * notes the answers. Each work-item has its own notes, which the host reads in the same order. */

#define PROBE kernel __attribute__((reqd_work_group_size(WORK_ITEMS, 1, 1))) void probe(PROBE_ARGS)
#define PROBE_ARGS                                                                       \
    global const input_real *lhs, global const input_real *rhs, global output_real *out, \
        params_t params, global float *notes, int note_room

/* A work-item's first float counts its notes, even those that have no room. */
#define NOTE(number) probe_note(notes + get_local_id(0) * note_room, note_room, (float)(number))

INLINE void probe_note(global float *own, int room, float number)
{
    int at = (int)(own[0] += 1);
    if (at < room)
        own[at] = number;
}

#define PROBE_ARGUMENTS probe_arguments(lhs, rhs, out, params)

INLINE args_t probe_arguments(global const input_real *lhs, global const input_real *rhs,
                              global output_real *out, params_t params)
{
    args_t args = {0};
    args.lhs_data = (global const input_t *)lhs;
    args.rhs_data = (global const input_t *)rhs;
    args.out_data = (global output_t *)out;
    args.params = params;
    args.alpha = SUM_ONE * PROBE_ALPHA;
    args.beta = SUM_ONE * PROBE_BETA;
    return args;
}

INLINE void probe_put(slab_pointer element, int input, int row, int k)
{
    for (int i = 0; i < COMPONENTS; i++)
        ((local stage_real *)element)[i] = ENCODE(STAGE_FORMAT, probe_number(input, row, k, i));
}

/* Without a loader. */
INLINE void probe_fill(local slab_t *slab)
{
    for (int i = get_local_id(0); i < LHS_ROWS * DEPTH; i += WORK_ITEMS)
        probe_put(slab->lhs + lhs_slot(i / DEPTH, i % DEPTH), 0, i / DEPTH, i % DEPTH);
    for (int i = get_local_id(0); i < RHS_ROWS * DEPTH; i += WORK_ITEMS)
        probe_put(slab->rhs + rhs_slot(i / DEPTH, i % DEPTH), 1, i / DEPTH, i % DEPTH);
    barrier(CLK_LOCAL_MEM_FENCE);
}
