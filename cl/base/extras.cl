/* What only some launches tell their kernel; the others do not have these arguments. This file is
 * both C and OpenCL C. */

/* The further buffers. The source is the C of D = alpha A B + beta C. */
enum { SIDE_SOURCE, SIDE_LHS_SCALES, SIDE_RHS_SCALES, SIDE_LIST, SIDE_USER, SIDES = SIDE_USER + 4 };

typedef struct {
    index_t member, row, col;
} origin_t;

typedef struct {
    origin_t origin; /* of this pass in the whole output */
    view_t source_view;
    view_t scales_views[2]; /* for each input: its rows by its blocks of k */
    index_t scale_blocks[2];
} extras_t;
