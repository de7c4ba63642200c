/* A blueprint is a few steps, each a program with one kernel. All have the same arguments. The
 * pointers are to reals, because a complex buffer need not be aligned any further. */

typedef ELEMENT(STORAGE(SCALAR_FORMAT)) scalar_t;

#define STEP_KERNEL                                                                          \
    kernel __attribute__((reqd_work_group_size(WORK_ITEMS, 1, 1))) void run_step(            \
        global const input_real *lhs, global const input_real *rhs, global output_real *out, \
        global uchar *scratch, params_t params, scalar_t alpha, scalar_t beta)

INLINE sum_t sum_of(scalar_t scalar)
{
    return JOIN(convert_, ELEMENT(STORAGE(ACC_FORMAT)))(scalar);
}

#define ARGS_OF_STEP                                                                               \
    {                                                                                              \
        (global const input_t *)lhs, (global const input_t *)rhs, (global output_t *)out, scratch, \
            params, sum_of(alpha), sum_of(beta)                                                    \
    }
