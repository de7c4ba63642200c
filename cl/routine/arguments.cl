/* The arguments of the kernels that the routines have beside the product. This file is both C and
 * OpenCL C. Each kernel says which of them it uses. */

/* As mm_structure. */
enum { IS_GENERAL, IS_TRIANGULAR, IS_UNIT_TRIANGULAR, IS_SYMMETRIC, IS_HERMITIAN };

/* Strides may be negative here. */
typedef struct {
    index_t offset, row_stride, col_stride;
    int conjugate, structure;
    triangle_t triangle;
} matrix_t;

typedef struct {
    matrix_t a, b, c; /* only c is written */
    index_t rows, cols;
    index_t scalars[2][2]; /* the bits of alpha's and beta's parts */
    index_t pivots, info;  /* offsets */
    index_t workspace;     /* in bytes */
    int first, count;      /* of the rows and pivots of the whole matrix */
    int has_info, is_backward;
} leaf_t;

/* The order of the buffers. The last holds the counters, or the faults. */
enum { LEAF_A, LEAF_B, LEAF_C, LEAF_PIVOTS, LEAF_INFO, LEAF_WORKSPACE, LEAF_NOTES, LEAF_BUFFERS };

/* The work-items of a parallel leaf stand in a square. */
enum { LEAF_SIDE = 16, LEAF_ITEMS = LEAF_SIDE * LEAF_SIDE };

/* The columns or the edge of what a work-group takes at a time, in three of the kernels. */
enum { SOLVE_COLS = 2 * LEAF_SIDE, SWAP_COLS = 8, COMBINE_EDGE = 32 };

/* The rows below its triangle that a work-group of Cholesky's leaf takes. Only NVIDIA's GPUs are
 * known to have the registers for the larger share. */
#define CHOLESKY_SHARE(order, has_ptx) ((order) / ((has_ptx) ? 2 : 4))

/* The workspace that each work-group of the norm and of the shared panel has. */
enum { NORM_SUMS = 3, OFFER_BYTES = 1152 };
