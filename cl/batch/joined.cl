/* Stream-K and split-K in one launch. The first blocks are whole, and are taken in turn as in
 * cyclic.cl. The slabs of the others form one sequence, of which each work-group has an equal
 * share. A share may end inside a block, and then stage/join/workspace.cl adds up the block's
 * parts.
 *
 * For stream-K the shared blocks are those of the last round. For split-K they are all the blocks,
 * and each is padded to a whole number of shares. */

/* The work-group's part of the nth block that its share reaches into, if there is one. They count
 * from the last, so that all the parts that begin a block run in step along k, and so do all that
 * end one. Work-groups then fetch the slabs that they have in common at the same time, and not each
 * again from memory. */
INLINE bool batch_part(job_t *job, const args_t *args, uint nth)
{
    const shares_t *shares = &args->params.shares;
    uint group = get_group_id(0), begin = group * shares->each.value;
    uint end = min(begin + shares->each.value, shares->slabs);
    if (begin >= end)
        return false;
    /* One before block 0 wraps around, and so ends at 0 too. */
    uint block = divided(end - 1, shares->span) - nth, first = block * shares->span.value;
    if (first + shares->span.value <= begin)
        return false;
    *job = batch_nth(args, shares->whole + block);
    job->k_begin = (long)(max(begin, first) - first) * DEPTH;
    job->k_end = min((long)(end - first) * DEPTH, job->k_end);
    uint first_group = divided(first, shares->each);
    job->part = group - first_group;
    job->parts = divided(first + shares->span.value - 1, shares->each) - first_group + 1;
    job->first_slot = first_group + block;
    return true;
}

INLINE bool batch_next(job_t *job, const args_t *args, batch_t *batch)
{
    const shares_t *shares = &args->params.shares;
    uint turn = (*batch)++, index = turn * get_num_groups(0) + get_group_id(0);
    if (index >= shares->whole)
        return shares->slabs && batch_part(job, args, turn - shares->rounds);
    *job = batch_nth(args, index);
    job->part = job->first_slot = 0;
    job->parts = 1;
    return true;
}
