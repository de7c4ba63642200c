/* What the routines' kernels share. The prelude gives REAL, the ORDER of a leaf, and PACK_REALS,
 * the length of the vectors in which a serial kernel computes. */

typedef REAL real_t;
typedef ELEMENT(REAL) element_t;
typedef VECTOR(REAL, PACK_REALS) pack_t;
enum { PACK_LENGTH = PACK_REALS / COMPONENTS };

/* NVIDIA's compiler ignores a limit on registers for a kernel that states its size. */
#ifdef MOST_REGISTERS
#define GROUP_SIZE
#else
#define GROUP_SIZE __attribute__((reqd_work_group_size(WORK_ITEMS, 1, 1)))
#endif

#define ROUTINE_KERNEL                                                                      \
    kernel GROUP_SIZE void run_step(global const real_t *a, global const real_t *b,         \
                                    global real_t *c, global int *pivots, global int *info, \
                                    global uchar *workspace, global uint *notes, leaf_t own)

#define EACH_TILE(tile, count) \
    for (long tile = get_group_id(0); tile < (count); tile += get_num_groups(0))

#define EACH_OWN(i, first, end) for (int i = (first) + get_local_id(0); i < (end); i += WORK_ITEMS)

/* A GPU's f32 quotients and roots may be off by more than a rounding. One correction makes them
 * exact where they can be, which decides whether a pivot is 0. */
#if WIDE || ON_CPU
#define OVER(type, vector, real) ((vector) / (real))
#define root_of sqrt
#else
#define OVER(type, vector, real)                                  \
    ({                                                            \
        type dividend = (vector), rough = dividend / (real);      \
        type lack = fma(-rough, (type)(real), dividend) / (real); \
        isfinite(lack) ? rough + lack : rough;                    \
    })

INLINE real_t root_of(real_t square)
{
    real_t rough = sqrt(square), lack = fma(-rough, rough, square) / (2 * rough);
    return isfinite(lack) ? rough + lack : rough;
}
#endif

#if WIDE
#define AS_REAL(bits) as_double((ulong)(bits))
#define AS_BITS(real) as_ulong(real)
#else
#define AS_REAL(bits) as_float((uint)(bits))
#define AS_BITS(real) ((ulong)as_uint(real))
#endif

#if COMPONENTS == 2

#define ELEMENT_OF(re, im) (element_t)(re, im)
#define LOAD_AT vload2
#define STORE_AT vstore2
#define MAGNITUDE(element) (fabs((element).x) + fabs((element).y))
#define MINUS_PRODUCT(type, sum, vector, element) \
    ((sum) - (vector) * (element).x - TIMES_I(type, vector) * (element).y)

/* Smith's division, which squares nothing: 1 / by is (p - i q) / r. */
typedef struct {
    real_t p, q, r;
} divisor_parts;

INLINE divisor_parts parts_of(element_t by)
{
    bool is_tall = fabs(by.y) > fabs(by.x);
    real_t large = is_tall ? by.y : by.x, small = is_tall ? by.x : by.y;
    real_t ratio = small == 0 ? 0 : OVER(real_t, small, large), scale = isinf(2 * large) ? 0.5f : 1;
    divisor_parts parts = {scale * (is_tall ? ratio : 1), scale * (is_tall ? 1 : ratio),
                           scale * large + scale * small * ratio};
    return parts;
}

#define QUOTIENT(type, vector, element)               \
    ({                                                \
        divisor_parts by = parts_of(element);         \
        element_t factor = (element_t)(by.p, -by.q);  \
        type given = (vector);                        \
        OVER(type, TIMES(type, given, factor), by.r); \
    })

#else

#define ELEMENT_OF(re, im) (element_t)(re)
#define LOAD_AT(index, data) (data)[index]
#define STORE_AT(value, index, data) ((data)[index] = (value))
#define MAGNITUDE fabs
#define MINUS_PRODUCT(type, sum, vector, element) ((sum) - (vector) * (element))
#define QUOTIENT OVER

#endif

#define SCALAR(nth) ELEMENT_OF(AS_REAL(own.scalars[nth][0]), AS_REAL(own.scalars[nth][1]))

INLINE long place(const matrix_t *matrix, long row, long col)
{
    return matrix->offset + row * matrix->row_stride + col * matrix->col_stride;
}

INLINE element_t load(global const real_t *data, const matrix_t *matrix, long row, long col)
{
    element_t value = LOAD_AT(place(matrix, row, col), data);
    return matrix->conjugate ? CONJUGATE(element_t, value) : value;
}

INLINE void store(global real_t *data, const matrix_t *matrix, long row, long col, element_t value)
{
    STORE_AT(value, place(matrix, row, col), data);
}

/* A pack of elements that are adjacent in memory. */
#define LOAD_PACK(data, index) JOIN(vload, PACK_REALS)(0, (data) + (index)*COMPONENTS)
#define STORE_PACK(data, index, pack) JOIN(vstore, PACK_REALS)(pack, 0, (data) + (index)*COMPONENTS)

/* The nth place of a square, in the order of a matrix that runs down its columns or not. */
INLINE uint2 place_in_square(uint nth, bool runs_down)
{
    uint2 at = (uint2)(nth % COMBINE_EDGE, nth / COMBINE_EDGE);
    return runs_down ? at : at.yx;
}
