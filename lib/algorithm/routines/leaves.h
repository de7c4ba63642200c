/* The steps of the kernels in cl/routine. */
#ifndef MM_ALGORITHM_ROUTINES_LEAVES_H
#define MM_ALGORITHM_ROUTINES_LEAVES_H

#include "lib/schedule/builder.h"

/* Settles which kernels a routine's job has: serial ones, parallel ones, or a shared panel too. */
void mm_leaves_fit(mm_blueprint *job, const mm_device *device);

/* The most rows of a triangle that one step takes, and the most columns of an LU's panel. */
int mm_leaf_order(const mm_builder *b);
int mm_panel_width(const mm_builder *b, int64_t rows);

/* out = alpha x + beta y. A structured input stands for its whole matrix. */
void mm_combine(mm_builder *b, mm_view out, mm_value alpha, mm_view x, mm_value beta, mm_view y);

/* The same for out = x. With an `info`, it copies only if that is 0. */
void mm_copy(mm_builder *b, mm_view out, mm_view x, const mm_view *info);

/* out = [x y x] */
void mm_adjoin(mm_builder *b, mm_view out, mm_view x, mm_view y);

void mm_norm(mm_builder *b, mm_view result, mm_view x);

/* Sets `info` to the place of the first zero among `count` elements of the diagonal, or to 0. */
void mm_inspect(mm_builder *b, mm_view info, mm_view x, int64_t count);

void mm_solve_leaf(mm_builder *b, mm_view triangle, mm_value alpha, mm_view x);

/* These take the block of a matrix that begins at row and column `first`. Cholesky's leaf also
 * takes the rows below that one round of work-groups holds, and returns its count of rows. */
int64_t mm_cholesky_leaf(mm_builder *b, mm_view columns, int64_t first, mm_view info);
void mm_lu_panel(mm_builder *b, mm_view block, int64_t first, mm_view pivots, mm_view info);

typedef struct {
    mm_view pivots;
    int64_t first, count;
    bool is_backward;
    bool is_callers; /* so that a pivot may be bad */
} mm_exchanges;

/* `x` has all the rows of the matrix. */
void mm_exchange_rows(mm_builder *b, mm_view x, mm_exchanges exchanges);

#endif
