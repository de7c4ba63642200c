#include "ref/leaves.h"

#include "ref/base.h"

#include <complex.h>
#include <string.h>

/* Each result is rounded once, as it is stored. */
typedef long double complex number;

typedef struct {
    leaf_t own;
    mm_type type;
    void *const *buffers;
    int32_t *pivots, *info;
} leaf;

static number number_of(double re, double im)
{
    union {
        long double parts[2];
        number whole;
    } both = {{re, im}};
    return both.whole;
}

static int64_t place(const matrix_t *matrix, int64_t row, int64_t col)
{
    return matrix->offset + row * matrix->row_stride + col * matrix->col_stride;
}

static number get(const leaf *l, int buffer, int64_t row, int64_t col)
{
    const matrix_t *matrices[] = {&l->own.a, &l->own.b, &l->own.c}, *matrix = matrices[buffer];
    mm_value value = mm_load(l->type, l->buffers[buffer], place(matrix, row, col));
    return number_of(value.re, matrix->conjugate ? -value.im : value.im);
}

static void put(const leaf *l, int64_t row, int64_t col, number value)
{
    mm_store(l->type, l->buffers[LEAF_C], place(&l->own.c, row, col),
             (mm_value){(double)creall(value), (double)cimagl(value)});
}

/* A real infinity must not meet an imaginary zero. */
static number times(number one, number other)
{
    if (cimagl(other) == 0)
        return cimagl(one) == 0 ? creall(one) * creall(other) : one * creall(other);
    return one * other;
}

static number over(number one, number other)
{
    if (cimagl(other) == 0)
        return cimagl(one) == 0 ? creall(one) / creall(other) : one / creall(other);
    return one / other;
}

static number scalar(const leaf *l, int nth)
{
    mm_value value = mm_ref_scalar(l->type, l->own.scalars[nth]);
    return number_of(value.re, value.im);
}

static number expanded(const leaf *l, int buffer, int64_t row, int64_t col)
{
    const matrix_t *matrix = buffer == LEAF_A ? &l->own.a : &l->own.b;
    int depth = matrix->structure ? triangle_depth(matrix->triangle, (int)row, (int)col) : 1;
    if (depth > 0)
        return get(l, buffer, row, col);
    if (matrix->structure == IS_UNIT_TRIANGULAR ||
        (matrix->structure == IS_TRIANGULAR && depth < 0))
        return depth == 0;
    /* NOLINTNEXTLINE(readability-suspicious-call-argument): it is the mirror image */
    number mirrored = get(l, buffer, col, row);
    return matrix->structure != IS_HERMITIAN ? mirrored
           : depth                           ? conjl(mirrored)
                                             : creall(mirrored);
}

static void combine(const leaf *l)
{
    number alpha = scalar(l, 0), beta = scalar(l, 1);
    for (int64_t row = 0; row < l->own.rows && !(l->info && *l->info); row++)
        for (int64_t col = 0; col < l->own.cols; col++) {
            number x = alpha == 0 ? 0 : times(expanded(l, LEAF_A, row, col), alpha);
            put(l, row, col, beta == 0 ? x : x + times(expanded(l, LEAF_B, row, col), beta));
        }
}

/* The second launch does it all. */
static void adjoin(const leaf *l)
{
    int64_t cols = l->own.cols;
    for (int64_t row = 0; row < l->own.rows; row++)
        for (int64_t col = 0; col < 3 * cols; col++)
            put(l, row, col, get(l, col / cols == 1 ? LEAF_B : LEAF_A, row, col % cols));
}

static void norm(const leaf *l)
{
    long double sum = 0;
    for (int64_t i = 0; !l->own.first && i < l->own.rows * l->own.cols; i++) {
        number value = get(l, LEAF_A, i / l->own.cols, i % l->own.cols);
        sum += creall(value) * creall(value) + cimagl(value) * cimagl(value);
    }
    if (!l->own.first)
        mm_store(mm_type_real(l->type), l->buffers[LEAF_C], l->own.c.offset,
                 (mm_value){(double)sqrtl(sum), 0});
}

static void inspect(const leaf *l)
{
    *l->info = 0;
    for (int i = l->own.count; i > 0; i--)
        if (get(l, LEAF_A, i - 1, i - 1) == 0)
            *l->info = i;
}

static void solve(const leaf *l)
{
    for (int64_t col = 0; col < l->own.cols; col++)
        for (int i = 0; i < l->own.rows; i++) {
            number sum = times(get(l, LEAF_C, i, col), scalar(l, 0));
            for (int j = 0; j < i; j++)
                sum -= times(get(l, LEAF_C, j, col), get(l, LEAF_A, i, j));
            put(l, i, col,
                l->own.a.structure == IS_UNIT_TRIANGULAR ? sum : over(sum, get(l, LEAF_A, i, i)));
        }
}

static void cholesky(const leaf *l)
{
    *l->info = l->own.first ? *l->info : 0;
    for (int col = 0; col < l->own.cols; col++)
        for (int i = col; i < l->own.rows && !*l->info; i++) {
            number sum = get(l, LEAF_C, i, col);
            for (int j = 0; j < col; j++)
                sum -= times(get(l, LEAF_C, i, j), conjl(get(l, LEAF_C, col, j)));
            long double pivot = creall(sum);
            *l->info = i > col || pivot > 0 ? 0 : l->own.first + col + 1;
            put(l, i, col,
                i > col     ? over(sum, get(l, LEAF_C, col, col))
                : pivot > 0 ? sqrtl(pivot)
                            : pivot);
        }
}

static void exchange(const leaf *l, int64_t one, int64_t other)
{
    for (int64_t col = 0; col < l->own.cols; col++) {
        number held = get(l, LEAF_C, one, col);
        put(l, one, col, get(l, LEAF_C, other, col));
        put(l, other, col, held);
    }
}

static long double magnitude(number value)
{
    return fabsl(creall(value)) + fabsl(cimagl(value));
}

static void lu(const leaf *l)
{
    *l->info = l->own.first ? *l->info : 0;
    for (int col = 0; col < l->own.cols; col++) {
        int best = col;
        for (int i = col; i < l->own.rows; i++)
            best =
                magnitude(get(l, LEAF_C, i, col)) > magnitude(get(l, LEAF_C, best, col)) ? i : best;
        l->pivots[l->own.first + col] = l->own.first + best + 1;
        exchange(l, col, best);
        number pivot = get(l, LEAF_C, col, col);
        *l->info = *l->info || pivot != 0 ? *l->info : l->own.first + col + 1;
        for (int i = col + 1; i < l->own.rows; i++) {
            put(l, i, col, over(get(l, LEAF_C, i, col), pivot != 0 ? pivot : 1));
            for (int j = col + 1; j < l->own.cols; j++)
                put(l, i, j,
                    get(l, LEAF_C, i, j) - times(get(l, LEAF_C, i, col), get(l, LEAF_C, col, j)));
        }
    }
}

static void swap(const leaf *l)
{
    for (int i = 0; i < l->own.count; i++) {
        int row = l->own.first + (l->own.is_backward ? l->own.count - 1 - i : i);
        if (l->pivots[row] >= 1 && l->pivots[row] <= l->own.rows)
            exchange(l, row, l->pivots[row] - 1);
    }
}

void mm_ref_leaf_step(const mm_step *step, void *const *buffers)
{
    static void (*const twins[MM_STEP_END])(const leaf *) = {[MM_STEP_COMBINE] = combine,
                                                             [MM_STEP_ADJOIN] = adjoin,
                                                             [MM_STEP_NORM] = norm,
                                                             [MM_STEP_INSPECT] = inspect,
                                                             [MM_STEP_SOLVE] = solve,
                                                             [MM_STEP_SOLVE_SERIAL] = solve,
                                                             [MM_STEP_CHOLESKY] = cholesky,
                                                             [MM_STEP_CHOLESKY_SERIAL] = cholesky,
                                                             [MM_STEP_LU] = lu,
                                                             [MM_STEP_LU_SHARED] = lu,
                                                             [MM_STEP_SWAP] = swap,
                                                             [MM_STEP_SWAP_SERIAL] = swap};
    leaf l = {.type = step->recipe.input_type, .buffers = buffers};
    memcpy(&l.own, step->own, sizeof l.own);
    l.pivots = buffers[LEAF_PIVOTS] ? (int32_t *)buffers[LEAF_PIVOTS] + l.own.pivots : NULL;
    l.info = buffers[LEAF_INFO] ? (int32_t *)buffers[LEAF_INFO] + l.own.info : NULL;
    twins[step->recipe.step](&l);
}
