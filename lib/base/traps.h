/* A program may have asked to stop at a floating-point exception, as gfortran's -ffpe-trap does.
 * A driver's threads inherit that from the one that starts them, and on a CPU they run kernels,
 * whose spare lanes multiply an infinity by zero. So drivers start and compile with traps off,
 * and ref runs so. */
#ifndef MM_BASE_TRAPS_H
#define MM_BASE_TRAPS_H

#include <fenv.h>

typedef fenv_t mm_traps;

static inline mm_traps mm_traps_suspend(void)
{
    mm_traps traps;
    feholdexcept(&traps);
    return traps;
}

/* Exceptions that were raised meanwhile are forgotten. */
static inline void mm_traps_resume(const mm_traps *traps)
{
    fesetenv(traps);
}

#endif
