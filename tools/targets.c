#include "tools/targets.h"
#include "lib/base/error.h"
#include <stdio.h>
#include <string.h>

clmm_status target_find(const mm_device **device, const char *name)
{
    *device = name ? mm_target_named(name) : NULL;
    if (*device)
        return CLMM_SUCCESS;
    char known[256] = "";
    for (const mm_target *target = mm_targets; target->name; target++) {
        size_t used = strlen(known);
        snprintf(known + used, sizeof known - used, "%s%s", used ? ", " : "", target->name);
    }
    if (!name)
        return mm_fail(CLMM_BAD_ARGUMENT, "--target is needed: one of %s", known);
    return mm_fail(CLMM_BAD_ARGUMENT, "--target is \"%s\", but must be one of %s", name, known);
}

void targets_print(void)
{
    for (const mm_target *target = mm_targets; target->name; target++)
        puts(target->name);
}
