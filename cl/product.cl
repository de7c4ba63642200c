/* The one product kernel. */

typedef ELEMENT(STORAGE(SCALAR_FORMAT)) scalar_t;

/* The host refuses a recipe by this count, so it must not be too low. */
typedef char memory_is_counted[sizeof(memory_t) <= LOCAL_BYTES ? 1 : -1];

kernel __attribute__((reqd_work_group_size(WORK_ITEMS, 1, 1))) void
product(global const input_real *lhs, global const input_real *rhs, global output_real *out,
        params_t params, scalar_t alpha, scalar_t beta)
{
    local memory_t memory ALIGNED(SLAB_ALIGNMENT);
    args_t args;
    args.lhs_data = (global const input_t *)lhs;
    args.rhs_data = (global const input_t *)rhs;
    args.out_data = (global output_t *)out;
    args.params = params;
    args.alpha = JOIN(convert_, ELEMENT(STORAGE(ACC_FORMAT)))(alpha);
    args.beta = JOIN(convert_, ELEMENT(STORAGE(ACC_FORMAT)))(beta);
    global_run(&args, &memory);
}
