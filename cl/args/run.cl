/* A run of sums as a tensor of OP(FORMAT) stores it. It is included for the output, and for a
 * source that is apart from that. */

typedef STORAGE(OP(FORMAT)) op(real);
typedef VECTOR(STORAGE(OP(FORMAT)), RUN_REALS) op(run);
typedef op(run) op(stored_run) MEMORY_ALIGNED(op(run), op(real));

typedef union {
    op(run) all;
    op(real) at[RUN_REALS];
} op(reals);

INLINE run_t op(decode)(op(run) bits)
{
    op(reals) stored = {bits};
#if CONVERTS_VECTORS(OP(FORMAT), RUN_REALS)
    return AS_RUN(DECODE_VECTOR(OP(FORMAT), RUN_REALS, stored.all));
#else
    run_reals run;
    UNROLL
    for (int i = 0; i < RUN_REALS; i++)
        run.at[i] = DECODE(OP(FORMAT), stored.at[i]);
    return run.all;
#endif
}
