/* Multiplies two block-sparse matrices from a stack of the program's own records, and checks the
 * result. docs/plans.md explains it. */
#include "support.h"
#include <stddef.h>

/* The matrices are SIDE x SIDE blocks, each column-major and tight. */
enum { SIDE = 8, LARGEST = 23, ROOM = SIDE * SIDE * LARGEST * LARGEST };
static const int sizes[SIDE] = {23, 5, 13, 13, 1, 23, 5, 0};

typedef struct {
    int first[SIDE][SIDE]; /* where each block begins, from 1; 0 where there is none */
    double values[ROOM];
} sparse;

/* As a Fortran code would have it. */
typedef struct {
    int32_t m, n, k, a_first, b_first, c_first;
} record;

static sparse a, b, c;
static double wanted[ROOM];
static record stack[SIDE * SIDE * SIDE];

/* Leaves out one block in `gap`, or none if that is 0. Small whole numbers keep the sums exact. */
static void fill(sparse *matrix, int gap)
{
    int used = 0;
    for (int i = 0; i < SIDE; i++)
        for (int j = 0; j < SIDE; j++)
            if (gap == 0 || (i + 2 * j) % gap != 0) {
                matrix->first[i][j] = used + 1;
                used += sizes[i] * sizes[j];
            }
    for (int i = 0; i < used; i++)
        matrix->values[i] = (i * 7 + gap) % 9 - 4;
}

/* With k outermost, the entries of one block of C are far apart. */
static int build_stack(void)
{
    int count = 0;
    for (int k = 0; k < SIDE; k++)
        for (int i = 0; i < SIDE; i++)
            for (int j = 0; j < SIDE; j++)
                if (a.first[i][k] && b.first[k][j])
                    stack[count++] = (record){sizes[i],      sizes[j],      sizes[k],
                                              a.first[i][k], b.first[k][j], c.first[i][j]};
    return count;
}

static clmm_plan plan_blocks(clmm_handle handle)
{
    const int64_t shape[] = {LARGEST, LARGEST}, strides[] = {1, LARGEST};
    clmm_tensor block = {
        .size = sizeof block, .type = CLMM_F64, .rank = 2, .shape = shape, .strides = strides};
    clmm_product product = {
        .size = sizeof product, .a = &block, .b = &block, .c = &block, .listed = 1};
    clmm_plan plan;
    check(clmm_plan_create(handle, &product, &plan));
    return plan;
}

#define FIELD(member, from)                                                                    \
    &(clmm_field)                                                                              \
    {                                                                                          \
        .size = sizeof(clmm_field), .host = stack, .bits = 32,                                 \
        .byte_offset = offsetof(record, member), .byte_stride = sizeof(record), .base = (from) \
    }

/* C += A B */
static void run_stack(clmm_handle handle, clmm_plan plan, const clmm_operand *operands, int count)
{
    const double one = 1;
    clmm_list list = {.size = sizeof list,
                      .count = count,
                      .a = FIELD(a_first, 1),
                      .b = FIELD(b_first, 1),
                      .c = FIELD(c_first, 1),
                      .m = FIELD(m, 0),
                      .n = FIELD(n, 0),
                      .k = FIELD(k, 0)};
    clmm_run run = {.size = sizeof run,
                    .a = &operands[0],
                    .b = &operands[1],
                    .c = &operands[2],
                    .beta = &one,
                    .list = &list};
    check(clmm_plan_run(handle, plan, &run));
}

static void multiply_on_host(int count)
{
    for (int i = 0; i < ROOM; i++)
        wanted[i] = c.values[i];
    for (const record *r = stack; r < stack + count; r++)
        for (int i = 0; i < r->m * r->n; i++)
            for (int k = 0; k < r->k; k++)
                wanted[r->c_first - 1 + i] += a.values[r->a_first - 1 + i % r->m + k * r->m] *
                                              b.values[r->b_first - 1 + k + i / r->m * r->k];
}

int main(void)
{
    fill(&a, 3);
    fill(&b, 4);
    fill(&c, 0);
    int count = build_stack();
    multiply_on_host(count);

    clmm_handle handle;
    check(clmm_create(&handle));
    clmm_operand operands[] = {upload_operand(handle, a.values, sizeof a.values),
                               upload_operand(handle, b.values, sizeof b.values),
                               upload_operand(handle, c.values, sizeof c.values)};
    clmm_plan plan = plan_blocks(handle);
    run_stack(handle, plan, operands, count);
    download(handle, c.values, operands[2].buffer, sizeof c.values);
    for (int i = 0; i < ROOM; i++)
        require(c.values[i] == wanted[i], "the result is wrong");
    printf("%d products of blocks: correct\n", count);

    clmm_plan_destroy(plan);
    for (int i = 0; i < 3; i++)
        clReleaseMemObject(operands[i].buffer);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
