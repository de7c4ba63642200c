#include "lib/base/fork.h"
#include "lib/base/error.h"
#include <pthread.h>
#include <stdatomic.h>

static atomic_bool watching;

/* Written only while the child has a single thread. A flag spares each call a getpid. */
static bool forked;

static void note_fork(void)
{
    forked = true;
}

clmm_status mm_check_process(void)
{
    if (forked)
        return mm_fail(CLMM_UNSUPPORTED,
                       "this process was forked after its parent used OpenCL, which does not "
                       "survive a fork; fork before the first clmm call, or exec");
    if (watching)
        return CLMM_SUCCESS;
    /* Threads that race here each add the handler, which does no harm. */
    if (pthread_atfork(NULL, NULL, note_fork) != 0)
        return mm_fail_memory("a fork handler");
    watching = true;
    return CLMM_SUCCESS;
}

bool mm_forked(void)
{
    return forked;
}
