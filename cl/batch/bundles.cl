/* A job is a bundle of TEAMS whole products, from job->member on. The work-groups deal the bundles
 * among themselves in turn, except on a CPU, where each has one unbroken span. */

INLINE bool batch_next(job_t *job, const args_t *args, batch_t *batch)
{
    uint turn = (*batch)++, groups = get_num_groups(0),
         bundles = CEIL_DIV(args->params.batch, TEAMS);
    uint span = CEIL_DIV(bundles, groups), bundle = turn * groups + get_group_id(0);
    if (ON_CPU)
        bundle = turn < span ? get_group_id(0) * span + turn : bundles;
    long member = (long)bundle * TEAMS;
    *job = (job_t){.lhs_start = lhs_offset(args, member, 0, 0),
                   .rhs_start = rhs_offset(args, member, 0, 0),
                   .out_start = out_offset(args, member, 0, 0),
                   .member = member,
                   .lhs_rows = LHS_EXACT_ROWS,
                   .rhs_rows = RHS_EXACT_ROWS,
                   .k_end = EXACT_K,
                   .first = true,
                   .last = true};
    return member < args->params.batch;
}

/* The last bundle may be short. */
INLINE int batch_members(const args_t *args, const job_t *job)
{
    return clamp(args->params.batch - job->member, 0L, (long)TEAMS);
}
