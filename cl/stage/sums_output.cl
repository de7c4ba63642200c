/* The sums wait in the output itself, which has their type: each job adds its share there. */

INLINE void sums_open(partition_t *partition, const args_t *args, const job_t *job, uint2 corner,
                      team_t team)
{
    partition_clear(partition);
}

INLINE void sums_close(const args_t *args, const job_t *job, const partition_t *partition,
                       uint2 corner, team_t team)
{
    writer_store(args, job, partition, corner, job->first ? args->beta : SUM_ONE, team);
}
