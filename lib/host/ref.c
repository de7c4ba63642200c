/* The device "ref": the blueprint that a CPU would get, walked in plain C. */
#include "ref/ref.h"
#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/base/traps.h"
#include "lib/host/routes.h"
#include "lib/problem/check.h"
#include <inttypes.h>

static void log_product(const mm_host_call *call, const mm_recipe *recipe)
{
    char variants[MM_TEXT_SIZE];
    mm_recipe_describe(variants, recipe);
    mm_log("%" PRId64 "x%" PRId64 "x%" PRId64 " batch 1 on ref: %s", call->m, call->n, call->k,
           variants);
}

static clmm_status compute(clmm_handle handle, const mm_host_call *call)
{
    (void)handle;
    const mm_device *device = mm_target_named("avx2");
    mm_gemm gemm = mm_call_gemm(call);
    mm_problem problem;
    MM_TRY(mm_problem_from_gemm(&problem, &gemm));
    mm_problem_bind_ideal(&problem, device);

    mm_blueprint blueprint;
    char why[MM_TEXT_SIZE];
    if (!mm_blueprint_choose(&blueprint, &problem, device, NULL, why))
        return mm_fail(CLMM_UNSUPPORTED, "ref cannot compute this product: %s", why);
    if (mm_log_enabled())
        log_product(call, &blueprint.recipe);
    mm_traps traps = mm_traps_suspend();
    ref_status status = mm_ref_product(&blueprint, call->a, call->b, call->c);
    mm_traps_resume(&traps);
    if (status != REF_SUCCESS)
        return mm_fail(status == REF_NO_MEMORY ? CLMM_OUT_OF_MEMORY : CLMM_UNSUPPORTED,
                       "ref failed: %s", mm_ref_status_text(status));
    return CLMM_SUCCESS;
}

clmm_status mm_route_ref(const mm_host_call *call)
{
    return mm_route_aside(compute, NULL, call);
}
