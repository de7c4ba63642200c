#include "tools/verify/census.h"

#include "lib/base/error.h"
#include "lib/choose/ozaki.h"
#include "lib/engine/handle.h"
#include "lib/kernel/moduli.h"

#include <stdlib.h>

clmm_status census_take(census *found, clmm_handle handle, const mm_problem *problem)
{
    int64_t count = 1 + problem->batch * mm_ozaki_words(problem);
    *found = (census){.blocks = problem->batch * mm_ceil_div(problem->m, STRIP) *
                                mm_ceil_div(problem->n, STRIP)};
    unsigned *words = malloc((size_t)count * sizeof *words);
    if (!words)
        return mm_fail_memory("the blocks' words");
    cl_int code = clEnqueueReadBuffer(handle->queue, handle->workspace->buffer, CL_TRUE, 0,
                                      (size_t)count * sizeof *words, words, 0, NULL, NULL);
    for (int64_t i = count - found->blocks; code == CL_SUCCESS && i < count; i++) {
        found->native += words[i] == 1U << BIT_NATIVE;
        for (int more = 0; more < LEVELS; more++)
            found->more[more] += words[i] + 1 == 1U << (mm_usual_moduli(problem->lhs.type) + more);
    }
    free(words);
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clEnqueueReadBuffer", code);
}

bool census_has_every_verdict(const census *found, const mm_problem *problem,
                              char why[MM_TEXT_SIZE])
{
    bool skips_usual = mm_least_level(problem->lhs.type, problem->k, problem->cancels) > 0;
    return ((found->more[0] || skips_usual) && found->more[1] && found->more[2] && found->native) ||
           mm_refuse(why, "%d, %d and %d blocks took each count of moduli, and %d went native",
                     (int)found->more[0], (int)found->more[1], (int)found->more[2],
                     (int)found->native);
}
