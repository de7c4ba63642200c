/* One work-group for each block. */

INLINE bool batch_next(job_t *job, const args_t *args, batch_t *batch)
{
    *job = batch_nth(args, get_group_id(0));
    return (*batch)++ == 0;
}
