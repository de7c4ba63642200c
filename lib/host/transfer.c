#include "lib/host/transfer.h"
#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/engine/handle.h"
#include "lib/host/events.h"
#include "lib/problem/check.h"
#include <inttypes.h>

/* Below this size, a driver copies pageable memory as fast as the pinned chunks would. */
enum { LEAST_STAGED_BYTES = 1 << 20 };

/* Gives the elements from the block's first to its last. */
static clmm_status check_ld(int64_t *length, const mm_transfer *t, const char *name, int64_t ld)
{
    MM_TRY(mm_check_not_negative(name, ld));
    mm_footprint footprint = {.element_bytes = mm_type_bytes(t->type),
                              .axes = {{1, 0}, {t->rows, 1}, {t->cols, ld}}};
    *length = mm_footprint_length(&footprint);
    if (*length != 0 && ld < t->rows)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s is %" PRId64 ", but the block has %" PRId64 " row%s",
                       name, ld, t->rows, t->rows > 1 ? "s" : "");
    if (*length < 0)
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "%s is %" PRId64 ", so the size of the block (%" PRId64 " x %" PRId64
                       ") overflows 64 bits",
                       name, ld, t->rows, t->cols);
    return CLMM_SUCCESS;
}

static clmm_status check_transfer(const mm_transfer *t, const mm_runtime *runtime)
{
    if (t->type < MM_F16 || t->type >= MM_TYPE_END || t->type == MM_E2M1)
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "type is %d, but must be a clmm_type whose elements are whole bytes",
                       (int)t->type);
    int64_t length;
    MM_TRY(mm_check_not_negative("rows", t->rows));
    MM_TRY(mm_check_not_negative("cols", t->cols));
    MM_TRY(mm_check_not_negative("offset", t->offset));
    MM_TRY(check_ld(&length, t, "host_ld", t->host_ld));
    MM_TRY(check_ld(&length, t, "ld", t->ld));
    if (length == 0)
        return CLMM_SUCCESS;
    if (!t->host)
        return mm_fail(CLMM_BAD_ARGUMENT, "host is NULL, but must point to an array");

    mm_buffer buffer;
    MM_TRY(mm_buffer_describe(&buffer, "buffer", t->buffer, runtime->context, &runtime->device));
    int64_t held = buffer.bytes / mm_type_bytes(t->type);
    if (t->offset > held - length)
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "buffer is a buffer of %" PRId64 " elements, but the block needs %" PRId64
                       " from offset %" PRId64,
                       held, length, t->offset);
    return CLMM_SUCCESS;
}

/* A chunk's worth of a transfer: whole lines, or a piece of one that is longer than a chunk. */
typedef struct {
    mm_lines lines, staged;
    cl_event done;
    int64_t *arrived; /* optional */
} chunk_copy;

static clmm_status finish_chunk(chunk_copy *p, mm_direction direction)
{
    MM_TRY(mm_event_wait(p->done));
    if (p->done && direction == MM_OUT)
        mm_lines_copy(p->lines, p->staged);
    if (p->done && p->arrived)
        *p->arrived += p->lines.count;
    mm_event_drop(&p->done);
    return CLMM_SUCCESS;
}

static clmm_status start_chunk(chunk_copy ring[], int64_t nth, mm_host *host,
                               mm_direction direction, mm_lines lines, mm_buffer_lines place)
{
    chunk_copy *p = &ring[nth % MM_TRANSFER_CHUNKS];
    MM_TRY(finish_chunk(p, direction));
    *p = (chunk_copy){.lines = lines, .staged = lines, .arrived = p->arrived};
    p->staged.pitch = place.owns_gaps ? place.pitch : lines.width;
    MM_TRY(mm_host_chunk(&p->staged.start, host, MM_IN, nth % MM_TRANSFER_CHUNKS));
    if (direction == MM_IN)
        mm_lines_copy(p->staged, lines);
    return mm_lines_transfer(host->streams[direction].queue, direction,
                             place.owns_gaps ? mm_lines_contiguous(p->staged) : p->staged, place,
                             NULL, &p->done);
}

/* A chunk takes the gaps along where it may, since a bus is slow at short lines. Of a triangle it
 * takes only the rectangle around its own lines' part. */
static clmm_status copy_in_chunks(chunk_copy ring[], mm_host *host, mm_direction direction,
                                  mm_lines lines, mm_buffer_lines place)
{
    place.owns_gaps = place.owns_gaps && !lines.triangle && place.pitch <= host->chunk_bytes;
    int64_t width = mm_min(lines.width, host->chunk_bytes);
    int64_t count = host->chunk_bytes / (place.owns_gaps ? place.pitch : width), nth = 0;
    for (int64_t line = 0; line < lines.count; line += count) {
        mm_stretch reach = mm_lines_reach(mm_lines_part(lines, line, count));
        for (int64_t byte = reach.begin; byte < reach.end; byte += width) {
            mm_lines part = mm_lines_part(lines, line, count);
            part.start += byte;
            part.edge -= byte;
            part.width = mm_min(width, reach.end - byte);
            mm_buffer_lines at = place;
            at.offset += line * place.pitch + byte;
            MM_TRY(start_chunk(ring, nth++, host, direction, part, at));
        }
    }
    for (int i = 0; i < MM_TRANSFER_CHUNKS; i++)
        MM_TRY(finish_chunk(&ring[(nth + i) % MM_TRANSFER_CHUNKS], direction));
    return CLMM_SUCCESS;
}

clmm_status mm_transfer_in_chunks(mm_host *host, mm_direction direction, mm_lines lines,
                                  mm_buffer_lines place, int64_t *arrived)
{
    MM_TRY(mm_host_open_streams(host));
    chunk_copy ring[MM_TRANSFER_CHUNKS] = {0};
    for (int i = 0; i < MM_TRANSFER_CHUNKS; i++)
        ring[i].arrived = arrived;
    clmm_status status = mm_finish_after(copy_in_chunks(ring, host, direction, lines, place),
                                         host->streams[direction].queue);
    for (int i = 0; i < MM_TRANSFER_CHUNKS; i++)
        mm_event_drop(&ring[i].done);
    return status;
}

static clmm_status transfer_staged(mm_host *host, mm_direction direction, mm_lines lines,
                                   mm_buffer_lines place)
{
    pthread_mutex_lock(&host->lock);
    clmm_status status = mm_transfer_in_chunks(host, direction, lines, place, NULL);
    pthread_mutex_unlock(&host->lock);
    return status;
}

static bool gains_from_staging(const mm_host *host, mm_lines lines)
{
    return host->sharing == MM_SHARING_NO && lines.width * lines.count >= LEAST_STAGED_BYTES &&
           !mm_is_pinned(host->runtime->context, lines.start, mm_lines_span(lines));
}

clmm_status mm_transfer_run(clmm_handle handle, mm_transfer t)
{
    MM_TRY(mm_check_handle(handle));
    MM_TRY(check_transfer(&t, handle->runtime));
    MM_TRY(mm_handle_finish(handle));
    if (t.rows == 0 || t.cols == 0)
        return CLMM_SUCCESS;
    if (t.cols == 1)
        t.ld = t.host_ld = t.rows;

    int64_t bytes = mm_type_bytes(t.type);
    mm_lines lines = {t.host, t.rows * bytes, t.cols, .pitch = t.host_ld * bytes};
    mm_buffer_lines place = {t.buffer, t.offset * bytes, .pitch = t.ld * bytes};
    if (gains_from_staging(handle->host, lines))
        return transfer_staged(handle->host, t.direction, lines, place);
    return mm_finish_after(mm_lines_transfer(handle->queue, t.direction, lines, place, NULL, NULL),
                           handle->queue);
}
