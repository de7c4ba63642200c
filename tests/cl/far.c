/* Every variant and step on operands whose lines lie 2^32 elements apart, with no memory between
 * them or after the last element. An index of 32 bits, or a stray read whose value is dropped,
 * then crashes or changes the result. It takes a CPU, whose kernels can follow any address. */
#include "lib/base/arithmetic.h"
#include "lib/engine/handle.h"
#include "lib/engine/launch.h"
#include "tests/support/opencl.h"
#include "tests/support/test.h"
#include "tools/check/trials.h"
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The least gap at which a stride, and not only an index, needs more than 32 bits. */
#define FAR (INT64_C(1) << 32)

/* The address sanitizer takes the address space for itself, and does not see into kernels. */
#ifdef __SANITIZE_ADDRESS__
enum { RUNS = 0 };
#else
enum { RUNS = 1 };
#endif

/* With more lines, the operands would not fit in the address space. */
enum { LONGEST = 400 };

/* A tensor in a mapping of its own. The driver is told only of the first page. */
typedef struct {
    mm_view tensor;
    char *base;
    size_t bytes;
    cl_mem buffer;
} placed;

/* Closed pages are charged to no limit but that of the address space, whatever the overcommit. */
static void *map(size_t bytes)
{
    return mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
}

/* Whether one operand of f32 could have the most lines. Each maps only what its own lines span. */
static bool has_address_space(void)
{
    size_t bytes = (size_t)(LONGEST * FAR * mm_type_bytes(MM_F32));
    void *all = sizeof bytes >= sizeof(int64_t) ? map(bytes) : MAP_FAILED;
    return all != MAP_FAILED && munmap(all, bytes) == 0;
}

/* The offset and all strides but the least grow by `gap`, and the last element ends a page. */
static placed place(const mm_view *given, int64_t batch, int64_t rows, int64_t cols, int64_t gap)
{
    int64_t page = sysconf(_SC_PAGESIZE), size = mm_type_bytes(given->type);
    placed p = {.tensor = *given};
    mm_view *t = &p.tensor;
    t->offset += gap;
    t->batch_stride += t->batch_stride ? gap : 0;
    *(t->row_stride > t->col_stride ? &t->row_stride : &t->col_stride) += gap;
    int64_t end = tensor_index(t, batch - 1, rows - 1, cols - 1) + 1;
    t->buffer_length = mm_round_up(end, page / size);
    t->offset += t->buffer_length - end;

    p.bytes = (size_t)((t->buffer_length + 2 * FAR) * size);
    p.base = map(p.bytes);
    ck_assert(p.base != MAP_FAILED);
    ck_assert_int_eq(mprotect(p.base, (size_t)page, PROT_READ | PROT_WRITE), 0);
    p.buffer = create_buffer(test_handle(), CL_MEM_USE_HOST_PTR, p.base, (size_t)page);
    return p;
}

static char *element_at(const placed *p, const cursor *at)
{
    return p->base +
           tensor_index(&p->tensor, at->member, at->row, at->col) * mm_type_bytes(p->tensor.type);
}

static placed scatter(const mm_view *given, const char *data, int64_t batch, int64_t rows,
                      int64_t cols, int64_t gap)
{
    placed p = place(given, batch, rows, cols, gap);
    size_t page = (size_t)sysconf(_SC_PAGESIZE), size = (size_t)mm_type_bytes(given->type);
    char *open = p.base;
    for (cursor at = {0}; cursor_next(&at, given, batch, rows, cols);) {
        char *to = element_at(&p, &at), *start = to - (uintptr_t)to % page;
        if (start != open && mprotect(start, page, PROT_READ | PROT_WRITE) != 0)
            ck_abort_msg("cannot open a page");
        open = start;
        memcpy(to, data + (size_t)at.index * size, size);
    }
    return p;
}

static void release(const placed *p)
{
    assert_cl(clReleaseMemObject(p->buffer));
    ck_assert_int_eq(munmap(p->base, p->bytes), 0);
}

/* The blueprint stays that of the problem as given, so that no further program is built. */
static void compute(char *result, const sample *o, mm_blueprint blueprint, int64_t gap)
{
    const mm_problem *given = &o->problem;
    placed lhs = scatter(&given->lhs, o->lhs, given->batch, given->m, given->k, gap);
    placed rhs = scatter(&given->rhs, o->rhs, given->batch, given->k, given->n, gap);
    placed out = scatter(&given->out, o->before, given->batch, given->m, given->n, gap);
    mm_problem moved = *given;
    moved.lhs = lhs.tensor;
    moved.rhs = rhs.tensor;
    moved.out = out.tensor;
    blueprint.problem = blueprint.choices.swap == MM_YES ? mm_transposed_problem(&moved) : moved;

    clmm_handle handle = test_handle();
    mm_call call = {.queue = handle->queue,
                    .workspace = handle->workspace,
                    .lhs.buffer = lhs.buffer,
                    .rhs.buffer = rhs.buffer,
                    .out.buffer = out.buffer};
    assert_ok(mm_launch(handle->runtime->programs, &blueprint, &call));
    assert_cl(clFinish(handle->queue));
    size_t size = (size_t)mm_type_bytes(given->out.type);
    for (cursor at = {0}; cursor_next(&at, &given->out, given->batch, given->m, given->n);)
        memcpy(result + (size_t)at.index * size, element_at(&out, &at), size);
    release(&lhs);
    release(&rhs);
    release(&out);
}

static void assert_distance_changes_nothing(const trial *t, const walk_step *step)
{
    mm_blueprint blueprint;
    char text[MM_TEXT_SIZE];
    ck_assert_msg(trial_blueprint(&blueprint, &t->problem, step, &t->device, text), "%s", text);
    sample o = sample_create(&t->problem, t->kind, &(rng){1});
    compute(o.out, &o, blueprint, 0);
    compute(o.second, &o, blueprint, FAR);
    mm_blueprint_describe(text, &blueprint);
    ck_assert_msg(memcmp(o.out, o.second, tensor_bytes(&t->problem.out)) == 0, "%s", text);
    sample_destroy(&o);
}

/* Between them, these have every kind of edge, and passes where the step can. */
static bool is_worth_moving(const trial *t)
{
    return t->problem.k > 0 && (t->problem.batch > 1 || t->kind == FILL_REAL);
}

/* A step with large blocks has no trial that is short enough. */
static void shorten(mm_problem *p)
{
    p->m = mm_min(p->m, LONGEST);
    p->n = mm_min(p->n, LONGEST);
    p->k = mm_min(p->k, LONGEST);
}

TEST_EACH(indices_have_64_bits_and_nothing_outside_is_touched, RUNS)
{
    const mm_device *device = &test_handle()->runtime->device;
    if (!device->is_cpu || !has_address_space()) {
        puts("SKIP: the test of far operands needs a CPU device and terabytes of address space");
        return;
    }
    walk w;
    ck_assert(walk_plan(&w, device, &(walk_scope){.quick = true}));
    for (const walk_step *step = w.steps; step < w.steps + w.count; step++) {
        trial trials[MOST_TRIALS];
        int moved = 0;
        for (int i = trials_of(trials, step, device) - 1; i >= 0; i--) {
            if (is_worth_moving(&trials[i])) {
                shorten(&trials[i].problem);
                assert_distance_changes_nothing(&trials[i], step);
                moved++;
            }
        }
        ck_assert_int_gt(moved, 0);
    }
    walk_destroy(&w);
}
