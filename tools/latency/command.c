/* clmm latency: its options, and a process for each row. */
#include "lib/base/error.h"
#include "lib/device/select.h"
#include "tools/commands.h"
#include "tools/latency/figures.h"
#include "tools/shapes/selection.h"
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char about[] =
    "usage: clmm latency [OPTION...]\n\n"
    "Times GEMM calls, each row in a new process. \"first\" runs from a queue that is already\n"
    "made to the first result; it depends on the cache, which CLMM_CACHE_DIR=none makes cold.\n"
    "\"host\" is how long a repeated call takes to return, \"varying\" the same when k changes\n"
    "each time, and \"trip\" includes the wait. \"empty\" is the same for a bare launch of an\n"
    "empty kernel.\n\n"
    "  clmm latency --type f32 --shape 16,128\n"
    "  CLMM_CACHE_DIR=none clmm latency --type f64 --shape 128\n";

static clmm_status find_device(cl_device_id *device, const char *selector, bool announce)
{
    const char *origin = selector ? "--device" : "CLMM_DEVICE";
    selector = selector ? selector : getenv(origin);
    mm_device_list list;
    cl_uint index = 0;
    MM_TRY(mm_devices_list(&list));
    clmm_status status = mm_device_select(&index, &list, selector ? selector : "", origin);
    if (!status)
        *device = list.entries[index].id;
    if (!status && announce)
        printf("%s\n%-5s %-17s %9s %9s %9s %9s %11s %9s\n", list.entries[index].device.name, "type",
               "shape", "first ms", "host us", "varying", "empty", "trip us", "empty");
    free(list.entries);
    return status;
}

static clmm_status print_row(const shape *product, const char *selector, bool is_first)
{
    cl_device_id device = NULL;
    latency_figures found;
    MM_TRY(find_device(&device, selector, is_first));
    MM_TRY(latency_measure(&found, product, device));
    char sizes[64];
    snprintf(sizes, sizeof sizes, "%lldx%lldx%lld", (long long)product->m, (long long)product->n,
             (long long)product->k);
    printf("%-5s %-17s %9.1f %9.2f %9.2f %9.2f %11.2f %9.2f\n", mm_type_name(product->type), sizes,
           1e3 * found.first, 1e6 * found.host.product, 1e6 * found.varying.product,
           1e6 * found.host.empty_launch, 1e6 * found.trip.product, 1e6 * found.trip.empty_launch);
    return CLMM_SUCCESS;
}

/* This process never starts OpenCL, so its children can. Returns the exit status. */
static int print_row_apart(const shape *product, const char *selector, bool is_first)
{
    pid_t child = fork();
    if (child == 0)
        _exit(command_flush(command_exit("latency", print_row(product, selector, is_first))));
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status))
        return WEXITSTATUS(status);
    fputs("clmm latency: a row's process crashed, or could not start\n", stderr);
    return EXIT_FAILURE;
}

static int print_rows(const words *types, const words *extents, const char *selector)
{
    int exit_status = EXIT_SUCCESS;
    for (int row = 0; row < types->count * extents->count && !exit_status; row++) {
        shape product = large_shape;
        mm_parse_type(&product.type, types->items[row / extents->count]);
        parse_extents(&product, extents->items[row % extents->count]);
        exit_status = print_row_apart(&product, selector, row == 0);
    }
    return exit_status;
}

static const char *parse_gemm_type(void *value, const char *text)
{
    mm_type type = 0;
    if (mm_parse_type(&type, text) || type == MM_BF16 || type >= MM_I8)
        return "a type that has a GEMM call: f16, f32, f64, c64 or c128";
    return parse_word(value, text);
}

int command_latency(int argc, char **argv)
{
    static const words usual_types = {{"f16", "f32", "f64"}, 3},
                       usual_extents = {{"16", "128", "1024"}, 3};
    words types = {0}, extents = {0};
    const char *selector = NULL;
    const option options[] = {
        {"type", "LIST", parse_gemm_type, &types, "the types (f16,f32,f64)", true},
        {"shape", "LIST", parse_extents_word, &extents,
         "sizes: MxNxK, or N for a cube (16,128,1024)", true},
        DEVICE_OPTION(&selector),
        {0},
    };
    int exit_status = EXIT_SUCCESS;
    if (!options_parse(options, about, argc, argv, &exit_status))
        return exit_status;
    return print_rows(types.count ? &types : &usual_types,
                      extents.count ? &extents : &usual_extents, selector);
}
