#include "tools/latency/figures.h"
#include "lib/base/error.h"
#include "tools/latency/rig.h"
#include "tools/measure/timing.h"

/* Host times are of trains of calls, which are short enough that no driver's queue fills. */
enum { TRAIN = 16, LEAST_ROUNDS = 3, MOST_ROUNDS = 501 };
static const double seconds_per_figure = 0.25;

static clmm_status time_first_call(double *seconds, latency_rig *r)
{
    double start = timing_now();
    MM_TRY(clmm_create_from_queue(r->queue, &r->handle));
    MM_TRY(latency_multiply(r));
    MM_TRY(latency_finish(r));
    *seconds = timing_now() - start;
    return CLMM_SUCCESS;
}

static clmm_status time_round(double *seconds, const latency_rig *r, latency_action *act,
                              bool waits)
{
    int calls = waits ? 1 : TRAIN;
    double start = timing_now();
    for (int i = 0; i < calls; i++)
        MM_TRY(act(r));
    double returned = timing_now();
    MM_TRY(latency_finish(r));
    *seconds = ((waits ? timing_now() : returned) - start) / calls;
    return CLMM_SUCCESS;
}

static clmm_status time_warm(latency_pair *medians, const latency_rig *r, latency_action *product,
                             bool waits)
{
    double products[MOST_ROUNDS], launches[MOST_ROUNDS], end = timing_now() + seconds_per_figure;
    int rounds = 0;
    for (; rounds < LEAST_ROUNDS || (rounds < MOST_ROUNDS && timing_now() < end); rounds++) {
        MM_TRY(time_round(&products[rounds], r, product, waits));
        MM_TRY(time_round(&launches[rounds], r, latency_launch_empty, waits));
    }
    *medians = (latency_pair){timing_median(products, rounds), timing_median(launches, rounds)};
    return CLMM_SUCCESS;
}

clmm_status latency_measure(latency_figures *found, const shape *product, cl_device_id device)
{
    latency_rig r = {.product = *product, .device = device};
    MM_TRY(latency_start_driver(&r));
    MM_TRY(time_first_call(&found->first, &r));
    /* Only now, or it would start the compiler for the first call. */
    MM_TRY(latency_build_empty(&r));
    MM_TRY(latency_launch_empty(&r));
    MM_TRY(latency_finish(&r));
    MM_TRY(time_warm(&found->host, &r, latency_multiply, false));
    MM_TRY(time_warm(&found->varying, &r, latency_multiply_varying, false));
    return time_warm(&found->trip, &r, latency_multiply, true);
}
