#include "tests/soak/fork.h"

#include "tests/soak/soak.h"
#include "tests/soak/tally.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static bool is_refusal(clmm_status status)
{
    return status == CLMM_UNSUPPORTED && strstr(clmm_last_error(), "fork");
}

static bool all_calls_are_refused(clmm_handle handle)
{
    const float one = 1;
    float c = 7;
    clmm_handle other;
    cl_mem buffer;
    bool refused =
        is_refusal(clmm_sgemm_host(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, 1, 1, 1, 1,
                                   &one, 1, &one, 1, 0, &c, 1)) &&
        is_refusal(clmm_sgemm(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, 0, 0, 0, 1,
                              NULL, 0, 1, NULL, 0, 1, 0, NULL, 0, 1, 0, NULL, NULL)) &&
        is_refusal(clmm_set_scratch_limit(handle, 0)) &&
        is_refusal(clmm_set_memory_limit(handle, 0)) &&
        is_refusal(clmm_allocate(handle, 4, &buffer)) && is_refusal(clmm_finish(handle)) &&
        is_refusal(clmm_create(&other));
    clmm_destroy(handle);
    return refused && c == 7;
}

bool fork_is_refused(clmm_handle handle)
{
    enum { SECONDS_TO_HANG = 60, PAUSE_NANOSECONDS = 50000000 };
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    pid_t child = fork();
    if (child == 0) {
        alarm(SECONDS_TO_HANG);
        _exit(all_calls_are_refused(handle) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = -1;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0) {
        totals->forks++;
        return true;
    }
    soak_fail("a child of fork ended with wait status %d, but its calls must be refused", status);
    return false;
}
