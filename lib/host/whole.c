/* A routine on copies of all its operands: upload them, compute, and download what is written. */
#include "lib/base/error.h"
#include "lib/engine/handle.h"
#include "lib/host/backup.h"
#include "lib/host/events.h"
#include "lib/host/routes.h"
#include "lib/host/transfer.h"

/* No routine has both a C and pivots or info, so those take C's buffer, with the pivots here. */
enum { PIVOTS_OFFSET = 128 };

/* Gives the size of each matrix's buffer. */
static void measure(int64_t bytes[MM_MATRICES], const mm_routine_call *call)
{
    unsigned used = mm_call_access(call).used;
    for (mm_operand matrix = 0; matrix < MM_MATRICES; matrix++)
        bytes[matrix] =
            mm_includes(used, matrix) ? mm_packed_bytes(mm_call_lines(call, matrix)) : 0;
    if (mm_includes(used, MM_PIVOTS))
        bytes[MM_C] = PIVOTS_OFFSET + mm_call_lines(call, MM_PIVOTS).width;
    else if (mm_includes(used, MM_INFO))
        bytes[MM_C] = PIVOTS_OFFSET;
}

bool mm_fits_whole(clmm_handle handle, const mm_routine_call *call, int64_t limit)
{
    int64_t bytes[MM_MATRICES];
    measure(bytes, call);
    for (mm_operand matrix = 0; matrix < MM_MATRICES; matrix++) {
        if (bytes[matrix] > limit ||
            (handle->runtime && bytes[matrix] > handle->runtime->device.max_allocation))
            return false;
        limit -= bytes[matrix];
    }
    return true;
}

static clmm_status place_all(mm_buffer_lines places[MM_OPERANDS], mm_host *host,
                             const mm_routine_call *call, unsigned used, int64_t limit)
{
    int64_t bytes[MM_MATRICES];
    measure(bytes, call);
    const int64_t counts[] = {bytes[MM_A] > 0, bytes[MM_B] > 0, bytes[MM_C] > 0};
    MM_TRY(mm_host_reserve(host, counts, bytes, limit));
    for (mm_operand operand = 0; operand < MM_OPERANDS; operand++)
        if (mm_includes(used, operand))
            places[operand] = (mm_buffer_lines){
                host->tile_buffers[operand < MM_MATRICES ? operand : MM_C].items[0].buffer,
                operand == MM_PIVOTS ? PIVOTS_OFFSET : 0,
                mm_packed_pitch(mm_call_lines(call, operand).width), true};
    return CLMM_SUCCESS;
}

static bool is_pinned(const mm_host *host, mm_lines lines)
{
    return !lines.triangle &&
           mm_is_pinned(host->runtime->context, lines.start, mm_lines_span(lines));
}

static clmm_status move(mm_host *host, mm_direction direction, const mm_routine_call *call,
                        mm_operand operand, mm_buffer_lines place)
{
    mm_lines lines = mm_call_lines(call, operand);
    if (!is_pinned(host, lines))
        return mm_transfer_in_chunks(host, direction, lines, place, NULL);
    cl_command_queue queue = host->streams[direction].queue;
    return mm_finish_after(mm_lines_transfer(queue, direction, lines, place, NULL, NULL), queue);
}

static clmm_status move_all(mm_host *host, mm_direction direction, const mm_routine_call *call,
                            unsigned operands, const mm_buffer_lines places[MM_OPERANDS])
{
    for (mm_operand operand = 0; operand < MM_OPERANDS; operand++)
        if (mm_includes(operands, operand))
            MM_TRY(move(host, direction, call, operand, places[operand]));
    return CLMM_SUCCESS;
}

/* Whether the call overwrites only B, whose columns are calls of their own and come back one after
 * another. A rescue can then go on from the first that is missing, and needs no backup. */
static bool resumes(const mm_host *host, const mm_routine_call *call)
{
    if (call->routine->output != MM_B || mm_includes(mm_call_access(call).written, MM_A))
        return false;
    mm_lines b = mm_call_output(call);
    return call->layout == CLMM_COL_MAJOR && call->side != CLMM_RIGHT &&
           b.width <= host->chunk_bytes && !is_pinned(host, b);
}

/* The host makes the backup while the device works. */
static clmm_status compute(clmm_handle handle, const mm_routine_call *call,
                           const mm_buffer_lines places[MM_OPERANDS])
{
    cl_event done = NULL;
    clmm_status status = mm_call_enqueue(handle, call, places, (cl_event[MM_MATRICES]){0}, &done);
    if (status == CLMM_SUCCESS && !resumes(handle->host, call))
        status = mm_backup_save(&handle->host->backup, call);
    if (status == CLMM_SUCCESS)
        status = mm_event_wait(done);
    if (status != CLMM_SUCCESS)
        mm_finish_after(status, handle->queue);
    mm_event_drop(&done);
    return status;
}

static clmm_status run(int64_t *done_columns, clmm_handle handle, const mm_routine_call *call,
                       int64_t limit)
{
    mm_host *host = handle->host;
    mm_access access = mm_call_access(call);
    mm_buffer_lines places[MM_OPERANDS] = {0};
    MM_TRY(mm_host_open_streams(host));
    MM_TRY(place_all(places, host, call, access.used, limit));
    MM_TRY(move_all(host, MM_IN, call, access.read, places));
    MM_TRY(compute(handle, call, places));
    if (resumes(host, call)) {
        MM_TRY(move_all(host, MM_OUT, call, access.written & ~(1U << MM_B), places));
        return mm_transfer_in_chunks(host, MM_OUT, mm_call_output(call), places[MM_B],
                                     done_columns);
    }
    clmm_status status = move_all(host, MM_OUT, call, access.written, places);
    if (status != CLMM_SUCCESS)
        mm_backup_restore(&host->backup, call);
    return status;
}

clmm_status mm_route_whole(clmm_handle handle, const mm_routine_call *call, int64_t limit)
{
    pthread_mutex_lock(&handle->host->lock);
    int64_t done_columns = 0;
    clmm_status status = run(&done_columns, handle, call, limit);
    mm_backup_discard(&handle->host->backup);
    pthread_mutex_unlock(&handle->host->lock);
    if (status != CLMM_SUCCESS) {
        mm_routine_call rest =
            done_columns ? mm_call_columns(call, done_columns, INT64_MAX) : *call;
        mm_call_rescue(&rest);
    }
    return status;
}
