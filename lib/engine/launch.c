#include "lib/engine/launch.h"

#include "lib/base/error.h"
#include "lib/engine/faults.h"
#include "lib/engine/list_upload.h"
#include "lib/program/kernel.h"

#include <string.h>

/* A job of up to so many steps is emitted only once. */
enum { HELD_STEPS = 4 };

/* Steps are held back until it is known whether one is the last, which takes the call's event. */
typedef struct {
    mm_programs *programs;
    const mm_call *call;
    mm_tape **tape; /* optional */
    mm_memory memories[MM_MEMORIES];
    bool is_enqueuing; /* and not just measuring */
    bool has_dropped, has_begun, has_touched_output, needs_counters, notes_faults;
    bool is_chained; /* the queue keeps no order, so each step waits for the workspace's last use */
    int count;
    mm_step steps[HELD_STEPS];
    mm_program *step_programs[HELD_STEPS];
} launcher;

/* Makes the workspace's last use also stand for the caller's wait list. */
static clmm_status join_wait_list(const mm_call *call)
{
    mm_workspace *workspace = call->workspace;
    cl_event both[2] = {NULL, workspace->last_use}, joined = NULL;
    cl_int code = clEnqueueMarkerWithWaitList(call->queue, call->wait_count, call->wait_list, both);
    if (code == CL_SUCCESS) {
        code = clEnqueueMarkerWithWaitList(call->queue, both[1] ? 2 : 1, both, &joined);
        clReleaseEvent(both[0]);
    }
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clEnqueueMarkerWithWaitList", code);
    mm_workspace_note_use(workspace, joined);
    return CLMM_SUCCESS;
}

static clmm_status enqueue_chained(const launcher *l, int nth, mm_links links)
{
    const mm_call *call = l->call;
    mm_workspace *workspace = call->workspace;
    if (links.wait_count)
        MM_TRY(join_wait_list(call));
    cl_event done = NULL, *after = workspace->last_use ? &workspace->last_use : NULL;
    MM_TRY(mm_kernel_enqueue(l->step_programs[nth], &l->steps[nth], l->memories, call->queue,
                             (mm_links){after != NULL, after, &done}));
    if (links.event)
        *links.event = done;
    if (!links.event || clRetainEvent(done) == CL_SUCCESS) {
        mm_workspace_note_use(workspace, done);
        return CLMM_SUCCESS;
    }
    /* The work is enqueued, so it is too late to fail. A barrier orders later calls instead. */
    clEnqueueBarrierWithWaitList(call->queue, 1, &done, NULL);
    mm_workspace_abandon(workspace);
    return CLMM_SUCCESS;
}

static clmm_status enqueue_held(launcher *l, bool ends_job)
{
    const mm_call *call = l->call;
    for (int nth = 0; nth < l->count; nth++) {
        mm_links links = {l->has_begun ? 0 : call->wait_count,
                          l->has_begun ? NULL : call->wait_list,
                          ends_job && nth == l->count - 1 ? call->event : NULL};
        MM_TRY(l->is_chained ? enqueue_chained(l, nth, links)
                             : mm_kernel_enqueue(l->step_programs[nth], &l->steps[nth], l->memories,
                                                 call->queue, links));
        l->has_begun = true;
        for (int i = 0; i < MM_MOST_BUFFERS; i++)
            l->has_touched_output |= l->steps[nth].memories[i] == MM_IN_OPERAND + MM_ROLE_OUT;
    }
    return CLMM_SUCCESS;
}

static clmm_status hold_step(void *state, const mm_step *step)
{
    launcher *l = state;
    if (l->count == HELD_STEPS) {
        if (l->is_enqueuing)
            MM_TRY(enqueue_held(l, false));
        l->has_dropped = true;
        l->count = 0;
    }
    l->steps[l->count] = *step;
    for (int i = 0; i < MM_MOST_BUFFERS; i++) {
        l->needs_counters |= step->memories[i] == MM_IN_COUNTERS;
        l->notes_faults |= step->memories[i] == MM_IN_FAULTS;
    }
    return mm_program_get_for(l->programs, &step->recipe, step->groups,
                              &l->step_programs[l->count++]);
}

static clmm_status emit(const launcher *l, mm_builder *b, const mm_blueprint *blueprint)
{
    return l->tape ? mm_tape_play(l->tape, b, blueprint, mm_build) : mm_build(b, blueprint);
}

/* Builds the job's programs and finds its workspace. The steps themselves are not yet set, since a
 * warm call should not spend its time on zeros. */
static clmm_status measure(launcher *l, mm_builder *b, mm_programs *programs,
                           const mm_blueprint *blueprint, mm_tape **tape)
{
    memset(l, 0, offsetof(launcher, steps));
    l->programs = programs;
    l->tape = tape;
    b->sink = (mm_sink){l, hold_step, NULL};
    b->may_skip = true;
    return emit(l, b, blueprint);
}

clmm_status mm_launch_prepare(mm_programs *programs, const mm_blueprint *blueprint,
                              mm_chooser chooser)
{
    launcher l;
    return measure(&l, &(mm_builder){.chooser = chooser}, programs, blueprint, NULL);
}

static clmm_status enqueue_job(launcher *l, const mm_builder *measured,
                               const mm_blueprint *blueprint)
{
    l->is_enqueuing = true;
    if (l->has_dropped || measured->has_skipped) {
        mm_builder b = {.sink = measured->sink,
                        .chooser = measured->chooser,
                        .list = measured->list,
                        .room = measured->room};
        l->count = 0;
        MM_TRY(emit(l, &b, blueprint));
    }
    return enqueue_held(l, true);
}

static clmm_status attempt(launcher *l, mm_builder *b, mm_programs *programs,
                           const mm_blueprint *blueprint, const mm_call *call, mm_tape **tape)
{
    MM_TRY(measure(l, b, programs, blueprint, tape));
    l->call = call;
    memcpy(l->memories, call->memories, sizeof l->memories);
    if (b->peak == 0 && l->count == 1 && !l->has_dropped && !l->needs_counters)
        return enqueue_held(l, true);

    mm_workspace *workspace = call->workspace;
    MM_TRY(mm_workspace_hold(workspace, b->peak, b->room));
    l->is_chained = workspace->out_of_order;
    l->memories[MM_IN_WORKSPACE].buffer = workspace->buffer;
    mm_list_upload upload = {0};
    clmm_status status =
        call->list ? mm_list_upload_begin(&upload, l->memories, call->list, workspace, call->queue)
                   : CLMM_SUCCESS;
    if (status == CLMM_SUCCESS && l->needs_counters)
        status = mm_workspace_counters(&l->memories[MM_IN_COUNTERS].buffer, workspace);
    if (status == CLMM_SUCCESS && l->notes_faults && !call->list)
        status = mm_faults_watch(&l->memories[MM_IN_FAULTS].buffer, workspace);
    if (status == CLMM_SUCCESS)
        status = enqueue_job(l, b, blueprint);
    mm_list_upload_end(&upload, call->queue);
    mm_workspace_let_go(workspace);
    return status;
}

/* Drivers allocate a buffer when a kernel first uses it, and not all call a failure by its name. */
static bool is_shortage(clmm_status status)
{
    cl_int code = status == CLMM_SUCCESS ? CL_SUCCESS : mm_last_opencl_error();
    return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_RESOURCES ||
           code == CL_OUT_OF_HOST_MEMORY;
}

/* After a shortage the job begins again in half the workspace, as long as its output is whole. */
static clmm_status launch_elastic(mm_programs *programs, const mm_blueprint *blueprint,
                                  const mm_call *call, mm_tape **tape)
{
    enum { LEAST_BYTES = 1 << 20 };
    int64_t room = mm_workspace_ceiling(call->workspace, blueprint->most_workspace_bytes);
    bool is_old_ceiling = room < blueprint->most_workspace_bytes;
    for (;; is_old_ceiling = false) {
        launcher l;
        mm_builder b = {.chooser = call->chooser, .room = room};
        clmm_status status = attempt(&l, &b, programs, blueprint, call, tape);
        /* An earlier job's shortage must not fail one that needs more, and could have it. */
        if (b.status == CLMM_OUT_OF_MEMORY && is_old_ceiling)
            room = blueprint->most_workspace_bytes;
        else if (b.status == CLMM_SUCCESS && is_shortage(status) &&
                 !(blueprint->problem.routine ? l.has_begun : l.has_touched_output) &&
                 b.peak / 2 >= LEAST_BYTES)
            room = b.peak / 2;
        else
            return status;
        mm_retract_failure();
        mm_workspace_note_shortage(call->workspace, room);
    }
}

static clmm_status launch_routine(mm_programs *programs, const mm_blueprint *blueprint,
                                  const mm_call *call)
{
    mm_tape *tape = atomic_exchange(&call->workspace->tape, NULL);
    clmm_status status = launch_elastic(programs, blueprint, call, &tape);
    mm_tape_free(atomic_exchange(&call->workspace->tape, tape));
    return status;
}

clmm_status mm_launch(mm_programs *programs, const mm_blueprint *blueprint, const mm_call *call)
{
    if (blueprint->problem.routine)
        return launch_routine(programs, blueprint, call);
    if (blueprint->algorithm && blueprint->algorithm->is_elastic)
        return launch_elastic(programs, blueprint, call, NULL);
    launcher l;
    mm_list packed;
    mm_builder b = {.chooser = call->chooser};
    if (call->list) {
        packed = mm_list_as_packed(call->list);
        b.list = &packed;
    }
    return attempt(&l, &b, programs, blueprint, call, NULL);
}
