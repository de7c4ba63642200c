/* A candidate for a column's pivot. The file after this one defines best_of_group, which every
 * work-item calls with its own, and which gives each of them the best. It has a barrier, and
 * another must come before the next call. */

typedef struct {
    real_t size;
    int row;
} candidate_t;

enum { FAN = LESSER(LEAF_SIDE, WORK_ITEMS), HEADS = WORK_ITEMS / FAN };

/* NVIDIA's compiler copies a padded struct by way of memory, so its members lie apart. */
typedef struct {
    real_t sizes[WORK_ITEMS + HEADS];
    int rows[WORK_ITEMS + HEADS];
    element_t line[ORDER] ALIGNED(16);
} memory_t;

INLINE void put(local memory_t *memory, uint nth, candidate_t candidate)
{
    memory->sizes[nth] = candidate.size;
    memory->rows[nth] = candidate.row;
}

INLINE candidate_t get(local const memory_t *memory, uint nth)
{
    candidate_t candidate = {memory->sizes[nth], memory->rows[nth]};
    return candidate;
}

/* As in the reference BLAS, the first of the largest wins, and a NaN only if it is on the diagonal.
 */
INLINE candidate_t candidate_of(element_t value, int row, int diagonal)
{
    real_t size = MAGNITUDE(value);
    candidate_t candidate = {!isnan(size) ? size : row == diagonal ? INFINITY : -1, row};
    return candidate;
}

INLINE candidate_t better_of(candidate_t one, candidate_t other)
{
    bool is_first = one.size > other.size || (one.size == other.size && one.row < other.row);
    candidate_t better = {is_first ? one.size : other.size, is_first ? one.row : other.row};
    return better;
}
