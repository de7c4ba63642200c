/* What a launch tells the product kernel. This file is both C and OpenCL C; index_t has 64 bits. */

/* A batch of matrices. lhs is m x k and out is m x n; rhs is seen as n x k, so that the same code
 * serves both inputs. */
typedef struct {
    index_t offset, buffer_length;
    index_t batch_stride, row_stride, col_stride;
} view_t;

typedef struct {
    index_t m, n, k, batch;
    view_t lhs_view, rhs_view, out_view;
    int block_m, block_n;   /* a job's extent, at most BLOCK_M x BLOCK_N */
    int blocks_m, blocks_n; /* of one matrix */
    int out_vectors;        /* whether out's rows are dense, and aligned for a tile's runs */
    int unused;
} params_t;
