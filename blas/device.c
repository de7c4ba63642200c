#include "blas/device.h"
#include "blas/report.h"
#include "lib/api/handle.h"
#include "lib/base/error.h"
#include "lib/host/state.h"
#include <glob.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { UNTRIED, STARTING, RUNNING, FORKED, LOST };
static atomic_int state = UNTRIED;

/* Guards the start and its settings. The handle is constant once the state has been RUNNING, and
 * is never destroyed: at exit, the driver may be gone before us. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static clmm_handle handle;
static char selector[256];
static bool has_selector;
static int64_t memory_limit = -1; /* not set */

enum { UNKNOWN, NO, YES };
static atomic_int named = UNKNOWN, gpu_present = UNKNOWN;

static atomic_bool warned;

static void warn(const char *reason)
{
    if (!atomic_exchange(&warned, true))
        mm_blas_say("computing on the host, because %s", reason);
}

static void after_fork(void)
{
    lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    if (state == STARTING || state == RUNNING) {
        state = FORKED;
        warned = false;
    }
}

__attribute__((constructor)) static void watch_forks(void)
{
    (void)pthread_atfork(NULL, NULL, after_fork);
}

/* After a success the caller holds the lock. */
static clmm_status begin_setting(const char *variable)
{
    pthread_mutex_lock(&lock);
    if (state == UNTRIED)
        return CLMM_SUCCESS;
    pthread_mutex_unlock(&lock);
    return mm_fail(CLMM_UNSUPPORTED, "%s must be set before a product starts the device", variable);
}

clmm_status mm_blas_set_device(const char *value)
{
    if (strlen(value) >= sizeof selector)
        return mm_fail(CLMM_BAD_ARGUMENT, "CLMM_DEVICE has %zu bytes, but the most is %zu",
                       strlen(value), sizeof selector - 1);
    MM_TRY(begin_setting("CLMM_DEVICE"));
    (void)snprintf(selector, sizeof selector, "%s", value);
    has_selector = true;
    named = *value ? YES : NO;
    pthread_mutex_unlock(&lock);
    return CLMM_SUCCESS;
}

clmm_status mm_blas_set_tuning(const char *files)
{
    MM_TRY(begin_setting("CLMM_TUNING"));
    clmm_status status = clmm_set_tuning(files);
    pthread_mutex_unlock(&lock);
    return status;
}

clmm_status mm_blas_set_memory_limit(const char *text)
{
    int64_t bytes = 0;
    MM_TRY(mm_host_parse_limit(&bytes, text));
    MM_TRY(begin_setting("CLMM_MEMORY_LIMIT"));
    memory_limit = bytes;
    pthread_mutex_unlock(&lock);
    return CLMM_SUCCESS;
}

/* Asking OpenCL would load every driver, and with a CPU's its compiler and threads. */
static bool has_gpu_file(void)
{
    glob_t files;
    int error = glob("/dev/{nvidiactl,kfd,dri/renderD*,dxg,nvhost-gpu,mali*,kgsl*}", GLOB_BRACE,
                     NULL, &files);
    globfree(&files);
    return error == 0;
}

bool mm_blas_device_may_gain(bool has_host)
{
    if (state == LOST)
        return false;
    if (named == UNKNOWN) {
        const char *value = getenv("CLMM_DEVICE");
        int expected = UNKNOWN;
        atomic_compare_exchange_strong(&named, &expected, value && *value ? YES : NO);
    }
    if (named == YES || !has_host)
        return true;
    const mm_device *device = mm_blas_device();
    if (device)
        return !device->is_cpu;
    if (gpu_present == UNKNOWN)
        gpu_present = has_gpu_file() ? YES : NO;
    return gpu_present == YES;
}

const mm_device *mm_blas_device(void)
{
    static const mm_device ref = {.is_cpu = true, .has_f64 = true, .compute_units = 1};
    if (state != RUNNING)
        return NULL;
    return handle->runtime ? &handle->runtime->device : &ref;
}

static void start(void)
{
    state = STARTING;
    clmm_status status = has_selector ? clmm_create_on(selector, &handle) : clmm_create(&handle);
    if (status == CLMM_SUCCESS && memory_limit >= 0)
        mm_host_set_limit(handle->host, memory_limit);
    if (status != CLMM_SUCCESS)
        warn(clmm_last_error());
    state = status == CLMM_SUCCESS ? RUNNING : LOST;
}

bool mm_blas_device_ready(clmm_type type)
{
    if (state < RUNNING) {
        pthread_mutex_lock(&lock);
        if (state == UNTRIED)
            start();
        pthread_mutex_unlock(&lock);
    }
    if (state == FORKED) {
        warn("this process was forked after its parent used OpenCL, which does not survive a fork");
        state = LOST;
    }
    const mm_device *device = mm_blas_device();
    if (device && mm_blas_is_double(type) && !device->has_f64) {
        warn("the device has no f64; sgemm and cgemm can still use it");
        return false;
    }
    return device != NULL;
}

mm_blas_outcome mm_blas_device_gemm(const mm_host_call *call)
{
    clmm_status status = mm_host_gemm(handle, call);
    if (status == CLMM_SUCCESS)
        return MM_BLAS_DONE;
    /* Such as a C that overlaps A, which a BLAS forbids but does not refuse. */
    if (status == CLMM_BAD_ARGUMENT)
        return MM_BLAS_REFUSED;
    state = LOST;
    warn(clmm_last_error());
    return MM_BLAS_RESCUED;
}
