#include "lib/launch/listed.h"

#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/launch/order.h"
#include "lib/program/list_step.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const mm_blueprint *blueprint;
    const mm_call *call;
    mm_program *list_program, *product_program;
    mm_list list;
    table_t table; /* of the first pass */
    bool has_begun;
} errand;

/* ---- Fields on the host ---- */

static clmm_status write_slot(errand *e, mm_slot *slot, int64_t offset, int64_t bytes)
{
    mm_links links;
    cl_event done = NULL;
    MM_TRY(mm_order_before(&links, &done, e->call, true, false));
    cl_int code =
        clEnqueueWriteBuffer(e->call->queue, e->call->scratch->buffer, CL_FALSE, (size_t)offset,
                             (size_t)bytes, slot->data, links.wait_count, links.wait_list, &done);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clEnqueueWriteBuffer", code);
    e->has_begun = true;
    slot->write = done;
    code = clRetainEvent(done);
    return code == CL_SUCCESS ? mm_order_after(done, e->call, false)
                              : mm_fail_opencl("clRetainEvent", code);
}

/* The slow way, for a list that scratch or staging has no room for. OpenCL keeps the buffer until
 * the work on it is done. */
static clmm_status copy_to_own_buffer(cl_mem *buffer, errand *e, int64_t bytes)
{
    void *packed = malloc((size_t)bytes);
    if (!packed)
        return mm_fail_memory("a copy of the list");
    cl_int code = CL_SUCCESS;
    clmm_status status = mm_list_pack(packed, &e->list);
    if (status == CLMM_SUCCESS)
        *buffer = clCreateBuffer(e->call->scratch->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                                 (size_t)bytes, packed, &code);
    free(packed);
    mm_list_move(&e->list, *buffer, 0);
    return code == CL_SUCCESS ? status : mm_fail_opencl("clCreateBuffer", code);
}

/* `offset` is the fields' place in scratch, or 0 if they have none. */
static clmm_status upload(cl_mem *own_buffer, errand *e, int64_t offset, int64_t bytes)
{
    mm_scratch *scratch = e->call->scratch;
    mm_slot *slot = NULL;
    if (offset)
        MM_TRY(mm_staging_take(&scratch->staging, e->call->queue, bytes, &slot));
    if (!slot)
        return copy_to_own_buffer(own_buffer, e, bytes);
    MM_TRY(mm_list_pack(slot->data, &e->list));
    mm_list_move(&e->list, scratch->buffer, offset);
    return write_slot(e, slot, offset, bytes);
}

/* ---- Passes ---- */

static clmm_status enqueue_phase(errand *e, table_t table, int phase)
{
    table.phase = phase;
    mm_list_step step = {
        mm_listed_step_recipe(e->blueprint), table, &e->list, e->call->scratch->buffer,
        mm_listed_step_groups(e->blueprint, phase == PHASE_RECALL ? table.first : table.count)};
    mm_links links;
    cl_event done = NULL;
    MM_TRY(mm_order_before(&links, &done, e->call, !e->has_begun, false));
    MM_TRY(mm_list_step_enqueue(e->list_program, &step, e->call->queue, links));
    e->has_begun = true;
    return mm_order_after(done, e->call, false);
}

static clmm_status enqueue_pass(errand *e, table_t table)
{
    mm_value beta = e->blueprint->problem.beta;
    MM_TRY(enqueue_phase(e, table, PHASE_READ));
    if (table.slot_bits)
        MM_TRY(enqueue_phase(e, table, PHASE_PLANT));
    if (table.first > 0 && (beta.re != 1 || beta.im != 0))
        MM_TRY(enqueue_phase(e, table, PHASE_RECALL));
    MM_TRY(enqueue_phase(e, table, PHASE_LINK));
    mm_step product = mm_listed_product(e->blueprint, &table);
    return mm_launch_later_step(e->product_program, &product, e->blueprint, e->call,
                                table.first + table.count == e->list.count);
}

static clmm_status enqueue_passes(errand *e)
{
    for (table_t table = e->table; table.first < e->list.count; table.first += table.count) {
        table.count = (int)mm_min(table.count, e->list.count - table.first);
        MM_TRY(enqueue_pass(e, table));
    }
    return CLMM_SUCCESS;
}

/* ---- The whole ---- */

static clmm_status find_programs(errand *e, mm_programs *programs)
{
    mm_recipe recipe = mm_listed_step_recipe(e->blueprint);
    MM_TRY(mm_program_get(programs, &recipe, &e->list_program));
    return mm_program_get(programs, &e->blueprint->recipe, &e->product_program);
}

clmm_status mm_launch_listed_prepare(mm_programs *programs, const mm_blueprint *blueprint)
{
    return find_programs(&(errand){.blueprint = blueprint}, programs);
}

static clmm_status find_table(errand *e, int64_t *bytes)
{
    if (!mm_listed_table(&e->table, bytes, e->blueprint, e->list.count, e->list.is_adjacent))
        return mm_fail(CLMM_UNSUPPORTED,
                       "the handle's scratch is limited to %" PRId64 " bytes, too few for a list",
                       e->blueprint->most_scratch_bytes);
    if (e->table.count < e->list.count && e->blueprint->problem.out.write_only)
        return mm_fail(CLMM_UNSUPPORTED,
                       "c is a write-only buffer, but C must be read since the list has more than "
                       "the %d entries of one pass",
                       e->table.count);
    return CLMM_SUCCESS;
}

clmm_status mm_launch_listed(mm_programs *programs, const mm_blueprint *blueprint,
                             const mm_call *call, const mm_list *list)
{
    errand e = {.blueprint = blueprint, .call = call, .list = *list};
    int64_t table_bytes, most = blueprint->most_scratch_bytes;
    MM_TRY(find_table(&e, &table_bytes));
    MM_TRY(find_programs(&e, programs));
    int64_t packed = mm_list_packed_bytes(list), offset = mm_round_up(table_bytes, 256);
    bool fits = packed > 0 && packed <= mm_min(most - offset, MM_MOST_STAGING_BYTES);

    MM_TRY(mm_scratch_hold(call->scratch, fits ? offset + packed : table_bytes, most));
    cl_mem own_buffer = NULL;
    clmm_status status = packed ? upload(&own_buffer, &e, fits ? offset : 0, packed) : CLMM_SUCCESS;
    if (status == CLMM_SUCCESS)
        status = enqueue_passes(&e);
    mm_scratch_let_go(call->scratch);
    if (own_buffer)
        clReleaseMemObject(own_buffer);
    return status;
}
