/* The first job over two slabs with the same contents, which a sweep takes as two pieces. */

PROBE
{
    local memory_t memory ALIGNED(SLAB_ALIGNMENT);
    args_t args = PROBE_ARGUMENTS;
    team_t team = whole_team(&memory);
    job_t job = batch_job(&args, 0, 0);
    probe_fill(memory.slabs);
    acc_t acc;
    ROLLED
    for (int turn = 0; turn < 2; turn++) {
        job.first = !PROBE_SWEEPS || turn == 0;
        job.last = !PROBE_SWEEPS || turn == 1;
        if (PROBE_SWEEPS || turn == 0)
            stage_begin(&acc, &args, &job);
        stage_execute(&acc, memory.slabs, team);
        if (PROBE_SWEEPS)
            stage_end(&acc, &args, &job, team);
    }
    if (!PROBE_SWEEPS)
        stage_end(&acc, &args, &job, team);
}
