#include "tests/sanitize/simulate/coverage.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/source/embedded.h"
#include "tests/sanitize/simulate/driver.h"

#include <stdio.h>
#include <string.h>

int coverage_of_rows(const short_walk *t, const mm_device *device)
{
    int missed = 0;
    variant_row row;
    char why[MM_TEXT_SIZE];
    for (int id = 0; trait_row(&row, id); id++)
        if (!t->pairs[id][id] && walk_could_reach(&row, device, why)) {
            printf("FAILED %s=%s: %s can run it, but the short walk never reached it\n",
                   row.key->name, row.key->value_name(row.value), device->name);
            missed++;
        }
    return missed;
}

static bool needs_a_vendor(const mm_embedded_file *file)
{
    static const char *const instructions[] = {"asm(", " asm ", "__asm__(", "__builtin_amdgcn_",
                                               "intel_sub_group_"};
    /* These have none of their own, but go only with files that have. */
    static const char *const companions[] = {"args/tensor_map.cl",       "loader/async_send.cl",
                                             "loader/registers_send.cl", "loader/tensor_map.cl",
                                             "stage/background.cl",      "writer/chunk.cl",
                                             "writer/chunks.cl",         "writer/rows.cl"};
    for (int i = 0; i < MM_COUNT(instructions); i++)
        if (strstr(file->text, instructions[i]))
            return true;
    for (int i = 0; i < MM_COUNT(companions); i++)
        if (strcmp(file->path, companions[i]) == 0)
            return true;
    return false;
}

int coverage_of_files(void)
{
    int missed = 0, simulated = 0, count = 0;
    for (const mm_embedded_file *file = mm_embedded_files; file->path; file++, count++) {
        simulated += driver_has_built(count);
        if (!driver_has_built(count) && !needs_a_vendor(file)) {
            printf("FAILED cl/%s: it is portable, but no program had it\n", file->path);
            missed++;
        }
    }
    printf("Of the %d files of cl/, %d were simulated and %d need a vendor's instructions.\n",
           count, simulated, count - simulated - missed);
    return missed;
}
