/* A chunk is 16 rows of the output that one warp holds in its own local memory. These are its moves
 * from and to global memory, each of which goes along the rows. */

enum {
    CHUNK_ROWS = 16,
    /* The padding keeps rows aligned, and those of a store in different banks. */
    CHUNK_PITCH = CHUNK_COLS + (sizeof(output_t) == 1 ? 16 : 8),
    CHUNK_RUNS = CHUNK_COLS / 4,
    BULK_ELEMENTS = 16 / sizeof(output_t),
    ROW_VECTORS = CHUNK_COLS / BULK_ELEMENTS
};

typedef struct {
    local output_t *staged;
    int row, col, rows, cols; /* its corner in the block, and how much of it is inside */
    bool bulk;                /* whether its rows are whole and aligned 16-byte vectors */
    uint lane;
} chunk_t;

INLINE global output_t *chunk_window(const chunk_t *chunk, const args_t *args, const job_t *job,
                                     int row, int col)
{
    return (global output_t *)out_window(args, job, chunk->row + row, chunk->col + col, false);
}

INLINE global const output_t *chunk_source(const chunk_t *chunk, const args_t *args,
                                           const job_t *job, int row, int col)
{
    return (global const output_t *)source_window(args, job, chunk->row + row, chunk->col + col,
                                                  false);
}

INLINE void chunk_move_elements(const chunk_t *chunk, const args_t *args, const job_t *job,
                                bool outwards)
{
    ROLLED
    for (int row = 0; row < chunk->rows; row++) {
        UNROLL
        for (int first = 0; first < CHUNK_COLS; first += 32) {
            int col = first + chunk->lane;
            global output_t *out = chunk_window(chunk, args, job, row, col);
            global const output_t *source = chunk_source(chunk, args, job, row, col);
            if (col < chunk->cols && outwards)
                *out = chunk->staged[row * CHUNK_PITCH + col];
            else if (col < chunk->cols)
                chunk->staged[row * CHUNK_PITCH + col] = *source;
        }
    }
}

INLINE void chunk_fetch(const chunk_t *chunk, const args_t *args, const job_t *job)
{
    if (!SOURCE_IS_LIKE_OUTPUT)
        return;
    if (!source_has_vectors(args) || chunk->cols % BULK_ELEMENTS) {
        chunk_move_elements(chunk, args, job, false);
        return;
    }
    ROLLED
    for (int at = chunk->lane * BULK_ELEMENTS; at < chunk->rows * CHUNK_COLS;
         at += 32 * BULK_ELEMENTS) {
        int row = at / CHUNK_COLS, col = at % CHUNK_COLS;
        if (col < chunk->cols)
            copy_start((local stage_t *)(chunk->staged + row * CHUNK_PITCH + col),
                       (global const input_t *)chunk_source(chunk, args, job, row, col), 16, 16);
    }
    copy_commit();
    copy_wait(0);
}

/* The lanes store the chunk. Its rows are vectors if `bulk`, and then ROW_VECTORS divides 32. */
INLINE void chunk_store(const chunk_t *chunk, const args_t *args, const job_t *job)
{
    if (!chunk->bulk) {
        chunk_move_elements(chunk, args, job, true);
        return;
    }
    enum { DOWN = CEIL_DIV(32, ROW_VECTORS) };
    int row = chunk->lane / ROW_VECTORS, col = chunk->lane % ROW_VECTORS * BULK_ELEMENTS;
    global output_t *to = chunk_window(chunk, args, job, row, col);
    local const output_t *from = chunk->staged + row * CHUNK_PITCH + col;
    UNROLL
    for (int more = 0; more < CHUNK_ROWS; more += DOWN)
        if (row + more < chunk->rows && col < chunk->cols)
            *(global uint4 *)(to + more * out_stride(args, AXIS_ROW)) =
                *(local const uint4 *)(from + more * CHUNK_PITCH);
}
