/* What a user's function may ask about its element (docs/plans.md). This precedes the user's
 * source, so every name that it leaves behind begins with clmm. The members are no interface. */

typedef struct {
    int tensor;
    long member, row, column;
    global const clmm_geometry *geometry;
    global uchar *buffers[4];
    const void *constants;
} clmm_element;

CLMM_INLINE int clmm_rank(const clmm_element *at, int tensor)
{
    return at->geometry[tensor].rank;
}

CLMM_INLINE long clmm_shape(const clmm_element *at, int tensor, int axis)
{
    return at->geometry[tensor].shape[axis];
}

CLMM_INLINE long clmm_stride(const clmm_element *at, int tensor, int axis)
{
    return at->geometry[tensor].strides[axis];
}

CLMM_INLINE long clmm_length(const clmm_element *at, int tensor)
{
    return at->geometry[tensor].length;
}

CLMM_INLINE long clmm_row(const clmm_element *at)
{
    return at->row;
}

CLMM_INLINE long clmm_column(const clmm_element *at)
{
    return at->column;
}

CLMM_INLINE long clmm_coordinate(const clmm_element *at, int axis)
{
    global const clmm_geometry *own = &at->geometry[at->tensor];
    if (axis >= own->rank - 2)
        return axis == own->rank - 2 ? at->row : at->column;
    return at->member / own->periods[axis] % own->shape[axis];
}

CLMM_INLINE long clmm_batch(const clmm_element *at)
{
    global const clmm_geometry *own = &at->geometry[at->tensor];
    if (at->tensor == CLMM_TENSOR_D || !own->is_broadcast)
        return at->member;
    long number = 0;
    CLMM_ROLLED
    for (int axis = 0; axis < own->rank - 2; axis++)
        number = number * own->shape[axis] + clmm_coordinate(at, axis);
    return number;
}

CLMM_INLINE global void *clmm_buffer(const clmm_element *at, int index)
{
    return at->buffers[index];
}

CLMM_INLINE const void *clmm_constants(const clmm_element *at)
{
    return at->constants;
}

/* The kernel calls a user's function under a name of ours, which is declared before the kernel. */
#define CLMM_ANNOUNCE(ours) \
    CLMM_INLINE __attribute__((flatten)) clmm_scalar ours(clmm_scalar, clmm_element *);

/* Defines that name, after the user's source and its macros. The call fails if there is no such
 * function, and the second declaration if it has another type. */
#define CLMM_ADOPT(ours, theirs)                                    \
    clmm_scalar ours(clmm_scalar clmm_value, clmm_element *clmm_at) \
    {                                                               \
        return theirs(clmm_value, clmm_at);                         \
    }                                                               \
    clmm_scalar theirs(clmm_scalar, const clmm_element *);
