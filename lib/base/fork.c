#include "lib/base/fork.h"
#include "lib/base/error.h"
#include <pthread.h>

static pthread_once_t once = PTHREAD_ONCE_INIT;
static bool watching;

/* Written only while the child has a single thread. A flag spares each call a getpid. */
static bool forked;

static void note_fork(void)
{
    forked = true;
}

static void start_watching(void)
{
    watching = pthread_atfork(NULL, NULL, note_fork) == 0;
}

clmm_status mm_check_process(void)
{
    if (forked)
        return mm_fail(CLMM_UNSUPPORTED,
                       "this process was forked after its parent used OpenCL, which does not "
                       "survive a fork; fork before the first clmm call, or exec");
    pthread_once(&once, start_watching);
    return watching ? CLMM_SUCCESS : mm_fail_memory("a fork handler");
}

bool mm_forked(void)
{
    return forked;
}
