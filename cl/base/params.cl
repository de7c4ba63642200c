/* What a launch tells its kernel. This file is both C and OpenCL C; index_t has 64 bits. */

/* A batch of matrices. lhs is m x k and out is m x n; rhs is seen as n x k, so that the same code
 * serves both inputs. */
typedef struct {
    index_t offset, buffer_length;
    index_t batch_stride, row_stride, col_stride;
} view_t;

/* A GPU has no divider, and its tile scheduler would wait long for each division. Zeros divide
 * by 1.
 */
typedef struct {
    unsigned value, multiplier, shift;
} divisor_t;

static inline divisor_t divisor_of(unsigned value)
{
    divisor_t divisor = {value, 0, 0};
    while ((index_t)1 << divisor.shift < value)
        divisor.shift++;
    if (value > 2 && (value & (value - 1)))
        divisor.multiplier =
            (unsigned)(((((index_t)1 << divisor.shift) - value) << 32) / value + 1);
    return divisor;
}

/* A matrix of blocks, for the orders to walk. */
typedef struct {
    divisor_t rows, cols;
    divisor_t band,
        last_width; /* of the swizzled order: blocks in a band, and the last's columns */
} grid_t;

/* The swizzled order walks this many columns of blocks together. */
enum { BAND = 8 };

static inline grid_t grid_of(unsigned rows, unsigned cols)
{
    grid_t grid = {divisor_of(rows), divisor_of(cols),
                   divisor_of(rows * (cols < BAND ? cols : BAND)),
                   divisor_of((cols - 1) % BAND + 1)};
    return grid;
}

/* The part of a matrix that is stored. Zeros are all of it. */
typedef struct {
    int side;     /* 1 for the lower triangle, and -1 for the upper */
    int diagonal; /* the column at which it crosses row 0 */
    int is_hermitian;
} triangle_t;

/* How far inside the triangle an element is: 0 on the diagonal, and negative outside. */
static inline int triangle_depth(triangle_t triangle, int row, int col)
{
    return triangle.side * (row + triangle.diagonal - col);
}

static inline int triangle_touches(triangle_t triangle, int row, int col, int rows, int cols)
{
    return triangle_depth(triangle, row + rows - 1, col) >= 0 ||
           triangle_depth(triangle, row, col + cols - 1) >= 0;
}

/* In the row of `count` blocks that begins at `row`, the number of those that touch the triangle.
 * They are the first ones for a lower triangle, and the last for an upper. */
static inline int triangle_blocks(triangle_t triangle, int row, int block_m, int block_n, int count)
{
    int edge = row + triangle.diagonal + (triangle.side > 0 ? block_m + block_n - 1 : 0);
    int before = edge > 0 ? (int)((unsigned)edge / (unsigned)block_n) : 0;
    before = before < count ? before : count;
    return triangle.side > 0 ? before : count - before;
}

/* A triangle's blocks go by bands of rows, so that those which run together share their inputs. */
enum { TRIANGLE_BANDS = 16 };

typedef struct {
    int height;                    /* in blocks */
    unsigned ends[TRIANGLE_BANDS]; /* the blocks up to the end of each band */
} bands_t;

/* For batch/joined.cl. */
typedef struct {
    index_t slots_offset;   /* bytes into the launch's workspace */
    unsigned whole, rounds; /* blocks that are not shared, and how many of them a work-group has */
    unsigned slabs;         /* of all the shared blocks */
    divisor_t span, each;   /* the slabs of one such block, and of one share */
} shares_t;

typedef struct {
    index_t m, n, k, batch;
    view_t lhs_view, rhs_view, out_view;
    index_t split_depth;      /* split-K: values of k in each split but the last */
    index_t split_stride;     /* between the splits' sums */
    index_t workspace_offset; /* bytes before what the launch has to itself there */
    int splits;               /* a layer is one split of one member of the batch */
    int block_m, block_n;     /* a job's extent */
    int blocks_m, blocks_n;   /* in a layer */
    int spans_m, spans_n;     /* work-groups along each axis of a layer, for one-to-many */
    int out_vectors;          /* whether out's rows are dense, and aligned as the writer needs */
    int out_elements;         /* whether a complex out is aligned to whole elements */
    divisor_t by_blocks, by_splits;
    grid_t grid;
    shares_t shares;
    triangle_t triangle; /* of out */
    bands_t bands;
} params_t;
