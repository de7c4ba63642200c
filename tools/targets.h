/* The recorded devices for which `clmm kernel` and `clmm fragments` write source. */
#ifndef TOOLS_TARGETS_H
#define TOOLS_TARGETS_H

#include "lib/device/device.h"
#include "tools/options.h"

/* The rows of an option table that fill a name and a bool. */
/* clang-format off */
#define TARGET_OPTIONS(name, lists)                                                           \
    {"target", "TARGET", mm_parse_text, name, "sm_80, sm_90, gfx942, avx2 and so on", false}, \
    {"targets", NULL, NULL, lists, "list the targets instead", false}
/* clang-format on */

/* `name` is NULL if none was given, which is an error too. */
clmm_status target_find(const mm_device **device, const char *name);

void targets_print(void);

#endif
