#include "lib/launch/order.h"

#include "lib/base/error.h"

/* Makes the scratch's last use also stand for the caller's wait list. */
static clmm_status join_wait_list(const mm_call *call)
{
    mm_scratch *scratch = call->scratch;
    cl_event both[2] = {NULL, scratch->last_use}, joined = NULL;
    cl_int code = clEnqueueMarkerWithWaitList(call->queue, call->wait_count, call->wait_list, both);
    if (code == CL_SUCCESS) {
        code = clEnqueueMarkerWithWaitList(call->queue, both[1] ? 2 : 1, both, &joined);
        clReleaseEvent(both[0]);
    }
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clEnqueueMarkerWithWaitList", code);
    mm_scratch_note_use(scratch, joined);
    return CLMM_SUCCESS;
}

clmm_status mm_order_before(mm_links *links, cl_event *done, const mm_call *call, bool is_first,
                            bool is_last)
{
    mm_scratch *scratch = call->scratch;
    if (!scratch->out_of_order) {
        *links = (mm_links){is_first ? call->wait_count : 0, is_first ? call->wait_list : NULL,
                            is_last ? call->event : NULL};
        return CLMM_SUCCESS;
    }
    if (is_first && call->wait_count)
        MM_TRY(join_wait_list(call));
    *links =
        (mm_links){scratch->last_use != NULL, scratch->last_use ? &scratch->last_use : NULL, done};
    return CLMM_SUCCESS;
}

clmm_status mm_order_after(cl_event done, const mm_call *call, bool is_last)
{
    if (!done)
        return CLMM_SUCCESS;
    if (!call->scratch->out_of_order) {
        clReleaseEvent(done);
        return CLMM_SUCCESS;
    }
    mm_scratch_note_use(call->scratch, done);
    if (!is_last || !call->event)
        return CLMM_SUCCESS;
    cl_int code = clRetainEvent(done);
    *call->event = code == CL_SUCCESS ? done : NULL;
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clRetainEvent", code);
}
