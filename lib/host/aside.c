#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/host/routes.h"
#include <stdlib.h>

enum { PANEL_BYTES = 32 << 20 };

static clmm_status add_panel(mm_computer *compute, clmm_handle handle, const mm_host_call *panel,
                             char *spare)
{
    mm_host_call product = *panel;
    product.beta = mm_call_scalar(panel, false);
    product.c = spare;
    product.ldc = panel->m;
    MM_TRY(compute(handle, &product));
    mm_lines_merge(mm_call_lines(panel, MM_C), mm_call_lines(&product, MM_C), (mm_type)panel->type,
                   mm_call_beta(panel));
    return CLMM_SUCCESS;
}

clmm_status mm_route_aside(mm_computer *compute, clmm_handle handle, const mm_host_call *call)
{
    int64_t width = mm_call_lines(call, MM_C).width;
    int64_t cols = mm_min(call->n, mm_ceil_div(PANEL_BYTES, width));
    char *spare = malloc((size_t)(cols * width));
    clmm_status status = spare ? CLMM_SUCCESS : mm_fail_memory("a panel of C");
    int64_t done = 0;
    while (status == CLMM_SUCCESS && done < call->n) {
        mm_host_call panel = mm_call_columns(call, done, cols);
        status = add_panel(compute, handle, &panel, spare);
        if (status == CLMM_SUCCESS)
            done += panel.n;
    }
    free(spare);
    if (status != CLMM_SUCCESS) {
        mm_host_call rest = mm_call_columns(call, done, call->n);
        mm_call_rescue(&rest);
    }
    return status;
}
