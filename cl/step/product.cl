/* The one product kernel. */

/* The host refuses a recipe by this count, so it must not be too low. */
typedef char memory_is_counted[sizeof(memory_t) <= LOCAL_BYTES ? 1 : -1];

STEP_KERNEL
{
    local memory_t memory ALIGNED(SLAB_ALIGNMENT);
    args_t args = ARGS_OF_STEP;
    global_run(&args, &memory);
}
