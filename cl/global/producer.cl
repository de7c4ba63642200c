/* Producer and consumers, for Hopper. The last LOADER_ITEMS work-items only fill the ring, and the
 * others only multiply. Each slab has a signal for full and one for empty, so nobody waits for the
 * whole work-group, and the next block's slabs arrive while this one is written out.
 *
 * In place of start and finish, a loader here has
 *   op(open)      called once by all producers; says whether this one will have any work
 *   op(prepare)   does what it can of a slab before its slot is free
 *   op(send)      begins a slab, and arrives op(arrivals) times in all at its signal */

enum { CONSUMERS = WORK_ITEMS - LOADER_ITEMS, SENDERS = 64 /* with any loaders */ };

typedef struct {
    tensor_map_t maps[2];
    signal_t full[SLABS], empty[SLABS];
} control_t;

typedef char control_fits[sizeof(control_t) <= CONTROL_BYTES ? 1 : -1];

typedef struct {
    uint slot, parity;
} cursor_t;

INLINE void cursor_advance(cursor_t *cursor)
{
    bool wraps = cursor->slot == SLABS - 1;
    cursor->slot = wraps ? 0 : cursor->slot + 1;
    cursor->parity ^= wraps;
}

INLINE uint steps_of(const job_t *job)
{
    return max(CEIL_DIV(job->k_end - job->k_begin, DEPTH), 1L);
}

INLINE void produce(const args_t *args, local slab_t *slabs, local control_t *control, team_t team)
{
    bool sends = lhs_open(args, &control->maps[0], team) | rhs_open(args, &control->maps[1], team);
    /* One that nobody waited for could fall two phases behind, and then wait for ever. */
    if (!sends)
        return;
    cursor_t cursor = {0, 1};
    batch_t batch = batch_begin(args);
    job_t job;
    while (batch_next(&job, args, &batch)) {
        ROLLED
        for (uint step = 0, steps = steps_of(&job); step < steps; step++) {
            long k = job.k_begin + (long)step * DEPTH;
            local slab_t *slab = &slabs[cursor.slot];
            lhs_loader lhs;
            rhs_loader rhs;
            lhs_prepare(&lhs, args, &job, k, team);
            rhs_prepare(&rhs, args, &job, k, team);
            signal_wait(&control->empty[cursor.slot], cursor.parity);
            sub_group_wait();
            lhs_send(slab->lhs, &lhs, args, &job, k, &control->full[cursor.slot], team);
            rhs_send(slab->rhs, &rhs, args, &job, k, &control->full[cursor.slot], team);
            cursor_advance(&cursor);
        }
        /* The consumers are a ring behind, which is the time that this has to arrive. */
        if (team.id < SENDERS)
            output_prefetch(args, &job, team.id, SENDERS);
    }
    copy_commit();
    copy_wait(0);
}

INLINE void slab_release(local control_t *control, uint slot, team_t team)
{
    /* An arrival can overtake the work-item's reads of the slab, and so can the engine's refill. */
    if (STAGE_FENCES)
        fence_engines();
    sub_group_wait();
    if (team.id % 32 == 0)
        signal_arrive(&control->empty[slot]);
}

INLINE void consume(const args_t *args, local slab_t *slabs, local control_t *control, team_t team)
{
    cursor_t cursor = {0, 0};
    batch_t batch = batch_begin(args);
    job_t job;
    while (batch_next(&job, args, &batch)) {
        acc_t acc;
        stage_begin(&acc, args, &job);
        uint steps = steps_of(&job), behind = 0;
        ROLLED
        for (uint step = 0; step < steps; step++) {
            signal_wait(&control->full[cursor.slot], cursor.parity);
            stage_execute(&acc, &slabs[cursor.slot], team);
            if (!STAGE_LAGS || step > 0)
                slab_release(control, STAGE_LAGS ? behind : cursor.slot, team);
            behind = cursor.slot;
            cursor_advance(&cursor);
        }
        stage_drain(&acc);
        if (STAGE_LAGS)
            slab_release(control, behind, team);
        stage_end(&acc, args, &job, team);
    }
    writer_close();
}

/* The producers hand most of their registers to the consumers. */
#define SET_REGISTERS(direction, count) \
    asm volatile(SM90A "setmaxnreg." direction ".sync.aligned.u32 %0;" ::"n"(count))

INLINE void global_run(const args_t *args, local memory_t *memory)
{
    SM90A_ENTRY();
    local control_t *control = (local control_t *)memory->scratch;
    team_t team = {get_local_id(0), memory->scratch + CONTROL_BYTES};
    if (team.id < SLABS) {
        signal_init(&control->full[team.id], lhs_arrivals + rhs_arrivals);
        signal_init(&control->empty[team.id], CONSUMERS / 32);
        fence_engines();
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    if (team.id >= CONSUMERS) {
        if (CONSUMER_REGISTERS)
            SET_REGISTERS("dec", PRODUCER_REGISTERS);
        team.id -= CONSUMERS;
        produce(args, memory->slabs, control, team);
    } else {
        if (CONSUMER_REGISTERS)
            SET_REGISTERS("inc", CONSUMER_REGISTERS);
        consume(args, memory->slabs, control, team);
    }
}
