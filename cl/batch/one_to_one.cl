/* One work-group for each block. */

INLINE bool batch_next(job_t *job, const args_t *args, uint turn)
{
    *job = batch_nth(args, get_group_id(0));
    return turn == 0;
}
