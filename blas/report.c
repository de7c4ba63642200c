#include "blas/report.h"
#include "lib/base/error.h"
#include <inttypes.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_bool reporting;

static struct {
    _Atomic uint64_t calls, operations;
} counts[MM_BLAS_TYPES][MM_BLAS_PLACES];

void mm_blas_say(const char *format, ...)
{
    char text[MM_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    (void)fprintf(stderr, "clmm_blas: %s\n", text);
}

void mm_blas_set_report(bool on)
{
    reporting = on;
}

void mm_blas_count(mm_blas_place place, const mm_host_call *call)
{
    if (!reporting)
        return;
    int type = mm_blas_type_index(call->type);
    counts[type][place].calls++;
    counts[type][place].operations +=
        (uint64_t)call->m * call->n * call->k * (mm_blas_is_complex(call->type) ? 8 : 2);
}

/* A child reports only its own calls. */
static void forget_counts(void)
{
    for (int type = 0; type < MM_BLAS_TYPES; type++)
        for (int place = 0; place < MM_BLAS_PLACES; place++) {
            counts[type][place].calls = 0;
            counts[type][place].operations = 0;
        }
}

__attribute__((constructor)) static void watch_forks(void)
{
    (void)pthread_atfork(NULL, NULL, forget_counts);
}

/* Silent in a process that made no call, such as a shell that inherited LD_PRELOAD. */
__attribute__((destructor)) static void report(void)
{
    static const char *const places[] = {"on the device", "in the host's BLAS", "in plain loops"};
    for (int type = 0; reporting && type < MM_BLAS_TYPES; type++)
        for (int place = 0; place < MM_BLAS_PLACES; place++)
            if (counts[type][place].calls)
                mm_blas_say("%cgemm %s: %" PRIu64 " calls, %" PRIu64 " operations",
                            mm_blas_type_letter((clmm_type)(CLMM_F32 + type)), places[place],
                            counts[type][place].calls, counts[type][place].operations);
}
