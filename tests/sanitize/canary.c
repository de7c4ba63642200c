/* usage: canary FAULT
 * One fault of each kind that the sanitizers are run to find, in the way that clmm could have it.
 */
#include <clmm.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static volatile int number = INT_MAX;

/* The driver allocates this, so hiding all of its leaks would hide ours. */
static void leak_buffers(void)
{
    clmm_handle handle;
    cl_context context;
    if (clmm_create(&handle) != CLMM_SUCCESS)
        return;
    clGetCommandQueueInfo(clmm_get_queue(handle), CL_QUEUE_CONTEXT, sizeof context, &context, NULL);
    /* Several, since a stale word of the stack may still point to the last. */
    for (int i = 0; i < 8; i++)
        clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
    clmm_destroy(handle);
}

/* The access is the library's, which shows that it was built with the sanitizer too. */
static void overrun(void)
{
    clmm_handle *too_short = malloc(number % 2);
    if (too_short)
        clmm_create_on("ref", too_short);
    free(too_short);
}

/* Two accesses at the same instant may go unseen. This parts them, yet orders nothing. */
static atomic_bool has_stored;

static void *fail_to_create(void *handle)
{
    clmm_create_from_queue(NULL, handle);
    atomic_store_explicit(&has_stored, true, memory_order_relaxed);
    return NULL;
}

static void race(void)
{
    static clmm_handle shared;
    pthread_t thread;
    if (pthread_create(&thread, NULL, fail_to_create, &shared) != 0)
        return;
    while (!atomic_load_explicit(&has_stored, memory_order_relaxed))
        sched_yield();
    shared = NULL;
    pthread_join(thread, NULL);
}

int main(int argc, char **argv)
{
    const char *fault = argc == 2 ? argv[1] : "";
    if (strcmp(fault, "leak") == 0)
        leak_buffers();
    else if (strcmp(fault, "overrun") == 0)
        overrun();
    else if (strcmp(fault, "overflow") == 0)
        number += argc;
    else if (strcmp(fault, "race") == 0)
        race();
    return EXIT_SUCCESS;
}
