/* clmm devices: each device, and the tile that each type gets on it. */
#include "lib/base/error.h"
#include "lib/blueprint/blueprint.h"
#include "lib/device/list.h"
#include "lib/device/select.h"
#include "lib/program/runtime.h"
#include "tools/commands.h"
#include "tools/options.h"
#include "tools/shapes/shape.h"
#include <stdio.h>
#include <stdlib.h>

static const char about[] =
    "usage: clmm devices\n\n"
    "Lists the OpenCL devices, and the tile that a large product of each type gets on them.\n"
    "CLMM_DEVICE takes a device's index, or part of its name.";

static void print_tile(const mm_device *device, mm_type type)
{
    shape product = large_shape;
    product.type = type;
    mm_problem problem;
    shape_problem(&problem, &product);
    mm_blueprint blueprint;
    char text[MM_TEXT_SIZE];
    bool runs = mm_blueprint_choose(&blueprint, &problem, device, NULL, text);
    if (runs)
        mm_recipe_describe_tile(text, &blueprint.recipe);
    printf("   %-5s %s%s\n", mm_type_name(type), runs ? "" : "none: ", text);
}

/* Prints the verdict, and withdraws a feature that fails. */
static clmm_status test_feature(mm_device *device, cl_device_id id, int feature)
{
    mm_runtime *runtime = NULL;
    MM_TRY(mm_runtime_acquire(&runtime, NULL, id));
    clmm_status status = mm_verdicts_settle(runtime->verdicts, feature);
    if (!status) {
        const char *objection = mm_verdicts_objection(runtime->verdicts, feature);
        printf("   %s %s%s\n", mm_features[feature].name,
               objection ? "is not used: " : "passed its self-test", objection ? objection : "");
        mm_verdicts_apply(runtime->verdicts, device);
    }
    mm_runtime_release(runtime);
    return status;
}

static void print_device(const mm_listed_device *entry, cl_uint index, bool is_default)
{
    const mm_device *device = &entry->device;
    const char *kind = device->is_cpu ? "CPU" : entry->is_gpu ? "GPU" : "accelerator";
    printf("%s%u: %s%s\n", index ? "\n" : "", index, device->name, is_default ? " (default)" : "");
    printf("   %s, %d compute units, %lld KiB of local memory, driver %s\n", kind,
           device->compute_units, (long long)device->local_bytes / 1024, device->driver);
    mm_device tested = *device;
    for (int feature = 0; feature < MM_FEATURE_END; feature++)
        if (mm_features[feature].is_claimed_by(device) && test_feature(&tested, entry->id, feature))
            printf("   %s could not be tested: %s\n", mm_features[feature].name, clmm_last_error());
    for (mm_type type = MM_F16; type < MM_INPUT_END; type++)
        print_tile(&tested, type);
}

static clmm_status print_devices(void)
{
    mm_device_list list;
    clmm_status status = mm_devices_list(&list);
    if (status)
        return status;
    cl_uint best = 0;
    status = mm_device_select(&best, &list, "", "the default");
    for (cl_uint index = 0; index < list.count; index++)
        print_device(&list.entries[index], index, !status && index == best);
    free(list.entries);
    return status;
}

int command_devices(int argc, char **argv)
{
    const option none[] = {{0}};
    int exit_status = EXIT_SUCCESS;
    if (!options_parse(none, about, argc, argv, &exit_status))
        return exit_status;
    return command_exit(argv[0], print_devices());
}
