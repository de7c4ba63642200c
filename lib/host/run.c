/* Checks a call on host arrays, and picks its route. */
#include "lib/host/run.h"
#include "lib/base/error.h"
#include "lib/base/traps.h"
#include "lib/engine/faults.h"
#include "lib/engine/handle.h"
#include "lib/host/routes.h"
#include "lib/host/transfer.h"
#include "lib/problem/check.h"
#include <inttypes.h>

static clmm_status check_pivots(const mm_routine_call *call)
{
    const int32_t *pivots = (const int32_t *)call->arrays[MM_PIVOTS];
    int64_t order = call->sizes[MM_M];
    for (int64_t i = 0; i < order; i++)
        if (pivots[i] < 1 || pivots[i] > order)
            return mm_fail(CLMM_BAD_ARGUMENT,
                           "pivots[%" PRId64 "] is %" PRId32 ", but must be from 1 to %" PRId64, i,
                           pivots[i], order);
    return CLMM_SUCCESS;
}

/* An array is checked as a buffer that reaches as far as it must. */
static clmm_status check_call(mm_problem *problem, const mm_routine_call *call)
{
    MM_TRY(mm_problem_from_call(problem, call, (int64_t[MM_OPERANDS]){0}));
    mm_buffer buffers[MM_ROLES] = {0};
    for (mm_operand operand = 0; operand < MM_OPERANDS; operand++) {
        mm_role role = (mm_role)operand;
        uintptr_t start = (uintptr_t)call->arrays[operand];
        if (mm_problem_uses(problem, role) && !start)
            return mm_fail(CLMM_BAD_ARGUMENT, "%s is NULL, but must point to an array",
                           mm_buffer_name(problem, role));
        buffers[role] = (mm_buffer){.start = start,
                                    .bytes = INT64_MAX,
                                    .alignment = mm_alignment_of(start),
                                    .readable = true,
                                    .writable = true};
    }
    MM_TRY(mm_problem_bind(problem, buffers));
    bool reads_pivots = mm_includes(problem->uses & ~problem->writes, MM_PIVOTS);
    return reads_pivots ? check_pivots(call) : CLMM_SUCCESS;
}

static clmm_status route_routine(clmm_handle handle, const mm_routine_call *call)
{
    int64_t limit;
    clmm_status status = mm_host_limit(&limit, handle->host);
    if (status != CLMM_SUCCESS) {
        mm_call_rescue(call);
        return status;
    }
    if (!mm_fits_whole(handle, call, limit))
        return mm_route_split(handle, call, limit);
    return handle->runtime ? mm_route_whole(handle, call, limit) : mm_route_ref(handle, call);
}

static clmm_status route(clmm_handle handle, const mm_routine_call *call, const mm_problem *problem)
{
    if (mm_problem_is_idle(problem))
        return CLMM_SUCCESS;
    if (!problem->routine && problem->k == 0) {
        mm_call_merge(call, mm_call_output(call), (mm_lines){0});
        return CLMM_SUCCESS;
    }
    clmm_status status = mm_probe_sharing(handle);
    if (status != CLMM_SUCCESS) {
        mm_call_rescue(call);
        return status;
    }
    if (mm_suits_in_place(handle, call))
        return mm_route_in_place(handle, call);
    if (problem->routine)
        return route_routine(handle, call);
    return handle->runtime ? mm_route_staged(handle, call) : mm_route_ref(handle, call);
}

clmm_status mm_host_run(clmm_handle handle, mm_routine_call call)
{
    MM_KEEP_FLAGS;
    mm_problem problem;
    clmm_status status = mm_check_any_handle(handle);
    if (status == CLMM_BAD_ARGUMENT)
        return status;
    MM_TRY(check_call(&problem, &call));
    mm_host_scalars scalars;
    mm_call_hold_scalars(&call, &scalars);
    if (call.layout == CLMM_ROW_MAJOR && !problem.routine)
        mm_call_to_column_major(&call);
    if (status == CLMM_SUCCESS && handle->runtime)
        status = mm_check_device(&problem, &handle->runtime->device);
    if (status == CLMM_SUCCESS)
        status = mm_faults_collect(handle->workspace, handle->queue);
    if (status == CLMM_SUCCESS)
        return route(handle, &call, &problem);
    mm_call_rescue(&call);
    return status;
}

static clmm_status prepare_transfers(mm_host *host, const mm_routine_call *call)
{
    MM_TRY(mm_host_open_streams(host));
    if (!mm_call_is(call, MM_ROUTINE_gemm))
        return mm_host_pin_chunks(host, MM_IN, MM_TRANSFER_CHUNKS * host->chunk_bytes);
    mm_access access = mm_call_access(call);
    for (mm_operand matrix = 0; matrix < MM_MATRICES; matrix++) {
        if (mm_includes(access.read, matrix))
            MM_TRY(mm_host_pin_chunks(host, MM_IN, mm_packed_bytes(mm_call_lines(call, matrix))));
        if (mm_includes(access.written, matrix))
            MM_TRY(mm_host_pin_chunks(host, MM_OUT, mm_packed_bytes(mm_call_lines(call, matrix))));
    }
    return CLMM_SUCCESS;
}

clmm_status mm_host_prepare(clmm_handle handle, const mm_routine_call *call)
{
    MM_TRY(mm_check_handle(handle));
    MM_TRY(mm_call_is(call, MM_ROUTINE_gemm) ? mm_prepare_staged(handle, call)
                                             : mm_call_build(handle, call));
    pthread_mutex_lock(&handle->host->lock);
    clmm_status status = prepare_transfers(handle->host, call);
    pthread_mutex_unlock(&handle->host->lock);
    return status;
}
