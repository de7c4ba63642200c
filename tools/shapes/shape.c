#include "tools/shapes/shape.h"
#include "lib/base/error.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

const shape large_shape = {.type = MM_F32,
                           .trans_a = CLMM_NO_TRANS,
                           .trans_b = CLMM_NO_TRANS,
                           .m = 4096,
                           .n = 4096,
                           .k = 4096,
                           .batch = 1};

const char *parse_extents(void *value, const char *text)
{
    static const char expected[] = "MxNxK or N, in whole numbers from 1 to 2147483647";
    char copy[64], *rest = copy;
    int64_t sizes[3];
    int count = 0;
    if (snprintf(copy, sizeof copy, "%s", text) >= (int)sizeof copy)
        return expected;
    while (rest)
        if (count == 3 || mm_parse_size(&sizes[count++], strsep(&rest, "xX")))
            return expected;
    if (count == 2)
        return expected;
    shape *into = value;
    into->m = sizes[0];
    into->n = sizes[count == 3 ? 1 : 0];
    into->k = sizes[count == 3 ? 2 : 0];
    return NULL;
}

char transpose_letter(clmm_transpose transpose)
{
    return "NTC"[transpose - CLMM_NO_TRANS];
}

static bool read_transpose(clmm_transpose *transpose, char letter)
{
    for (*transpose = CLMM_NO_TRANS; *transpose <= CLMM_CONJ_TRANS; ++*transpose)
        if (toupper((unsigned char)letter) == transpose_letter(*transpose))
            return true;
    return false;
}

const char *parse_transpose(void *value, const char *text)
{
    return strlen(text) == 1 && read_transpose(value, text[0]) ? NULL : "N, T or C";
}

const char *parse_transposes(void *value, const char *text)
{
    shape *into = value;
    if (strlen(text) == 2 && read_transpose(&into->trans_a, text[0]) &&
        read_transpose(&into->trans_b, text[1]))
        return NULL;
    return "two of the letters N, T and C, such as NT";
}

static mm_type out_type(const shape *of)
{
    return of->out_type ? of->out_type : mm_type_output(of->type, 0);
}

double shape_flops(const shape *of)
{
    return (mm_type_is_complex(of->type) ? 8.0 : 2.0) * of->m * of->n * of->k * of->batch;
}

double shape_bytes(const shape *of)
{
    double a = (double)of->m * of->k * (of->shared_a ? 1 : of->batch);
    double b = (double)of->k * of->n * of->batch;
    double c = (double)of->m * of->n * of->batch * (of->beta == 0 ? 1 : 2);
    return (a + b) * mm_type_bytes(of->type) + c * mm_type_bytes(out_type(of));
}

/* Completes a tensor that has its type, for `count` matrices that are rows x cols once transposed.
 * Leading dimensions stay within the int that BLAS takes. */
static bool lay_out(mm_tensor *tensor, const shape *of, clmm_transpose transpose, int64_t rows,
                    int64_t cols, int64_t count)
{
    bool plain = transpose == CLMM_NO_TRANS;
    int64_t leading = (plain ? rows : cols) + of->pad, lines = plain ? cols : rows;
    if (leading > INT32_MAX || (double)leading * lines * count > 0x1p48)
        return false;
    tensor->conjugate = transpose == CLMM_CONJ_TRANS && mm_type_is_complex(tensor->type);
    tensor->batch_stride = count > 1 ? leading * lines : 0;
    tensor->row_stride = plain ? 1 : leading;
    tensor->col_stride = plain ? leading : 1;
    tensor->offset = of->offset;
    tensor->buffer_length = of->offset + leading * lines * count;
    tensor->buffer_alignment = 128;
    return true;
}

clmm_status shape_problem(mm_problem *problem, const shape *of)
{
    *problem = (mm_problem){.m = of->m,
                            .n = of->n,
                            .k = of->k,
                            .batch = of->batch,
                            .lhs.type = of->type,
                            .rhs.type = of->type,
                            .out.type = out_type(of),
                            .alpha.re = 1,
                            .beta.re = of->beta};
    if (!mm_type_has_output(of->type, out_type(of)))
        return mm_fail(CLMM_UNSUPPORTED, "%s inputs cannot have %s output", mm_type_name(of->type),
                       mm_type_name(out_type(of)));
    problem->beta = mm_round(mm_type_sum(of->type), problem->beta);
    if (mm_type_is_integer(of->type) && problem->beta.re != of->beta)
        return mm_fail(CLMM_UNSUPPORTED, "beta is %g, but must be an int32_t for %s inputs",
                       of->beta, mm_type_name(of->type));
    if (lay_out(&problem->lhs, of, of->trans_a, of->m, of->k, of->shared_a ? 1 : of->batch) &&
        lay_out(&problem->rhs, of, of->trans_b, of->k, of->n, of->batch) &&
        lay_out(&problem->out, of, CLMM_NO_TRANS, of->m, of->n, of->batch))
        return CLMM_SUCCESS;
    return mm_fail(CLMM_UNSUPPORTED, "the operands are too large for any device");
}

int64_t leading_dimension(const mm_tensor *tensor)
{
    /* The other stride is 1. */
    return tensor->row_stride * tensor->col_stride;
}
