/* clmm fragments: the device library for a recorded target, or what that target supports. */
#include "lib/base/error.h"
#include "lib/fragments/fragments.h"
#include "lib/fragments/offers.h"
#include "tools/commands.h"
#include "tools/options.h"
#include "tools/shapes/shape.h"
#include "tools/targets.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char about[] =
    "usage: clmm fragments --target TARGET [OPTION...]\n\n"
    "Prints the OpenCL C that clmm_fragments_create would give on TARGET, which need not be\n"
    "present. Without --define it lists the types and shapes that TARGET supports.\n\n"
    "  clmm fragments --target gfx942\n"
    "  clmm fragments --target gfx942 --define mat:f16 >library.cl\n"
    "  clmm fragments --target sm_90 --define qk:e4m3:e5m2:16x8x32 --define w:e2m1:scales=ue8m0\n";

enum { DEFINITION_SIZE = 128 };

typedef struct {
    int count;
    char texts[MM_MOST_DEFINITIONS][DEFINITION_SIZE]; /* which hold the prefixes */
    clmm_mma items[MM_MOST_DEFINITIONS];
    const clmm_mma *pointers[MM_MOST_DEFINITIONS];
} definitions;

static bool read_field(clmm_mma *mma, const char *field)
{
    static const char scales[] = "scales=";
    if (strncmp(field, scales, strlen(scales)) == 0) {
        mma->scales = (clmm_type)mm_type_named(field + strlen(scales));
        return mma->scales;
    }
    shape extents;
    if (!parse_extents(&extents, field)) {
        mma->m = (int32_t)extents.m;
        mma->n = (int32_t)extents.n;
        mma->k = (int32_t)extents.k;
        return true;
    }
    if (mma->c)
        return false;
    clmm_type *type = !mma->a ? &mma->a : !mma->b ? &mma->b : &mma->c;
    *type = (clmm_type)mm_type_named(field);
    return *type;
}

static const char *parse_definition(void *value, const char *text)
{
    static const char form[] = "PREFIX:A[:B[:C]][:MxNxK][:scales=TYPE], at most 16 times";
    definitions *list = value;
    if (list->count == MM_MOST_DEFINITIONS || strlen(text) >= DEFINITION_SIZE)
        return form;
    char *rest = memcpy(list->texts[list->count], text, strlen(text) + 1);
    clmm_mma *mma = &list->items[list->count];
    list->pointers[list->count++] = mma;
    *mma = (clmm_mma){.size = sizeof *mma, .prefix = strsep(&rest, ":")};
    while (rest)
        if (!read_field(mma, strsep(&rest, ":")))
            return form;
    return mma->a ? NULL : form;
}

static void print_offers(const mm_device *device)
{
    mm_offer offers[MM_MOST_OFFERS];
    int count = mm_list_distinct_offers(offers, device);
    puts("A     B     C     m   n   k  lanes");
    for (int native = 1; native >= 0; native--)
        for (int i = 0; i < count; i++) {
            const clmm_mma *mma = &offers[i].mma;
            if (mma->native == native)
                printf("%-5s %-5s %-3s %3d %3d %3d %6d  %s\n", mm_type_name((mm_type)mma->a),
                       mm_type_name((mm_type)mma->b), mm_type_name((mm_type)mma->c), mma->m, mma->n,
                       mma->k, mma->lanes, native ? "native" : "emulated");
        }
}

static clmm_status print_library(const definitions *list, const mm_device *device, bool includes)
{
    clmm_fragments_request request = {sizeof request, list->pointers, list->count, NULL};
    mm_fragments wanted, chosen;
    MM_TRY(mm_fragments_read(&wanted, &request));
    MM_TRY(mm_fragments_choose(&chosen, &wanted, device));
    char *source = mm_fragments_source(&chosen, device, includes);
    if (!source)
        return mm_fail_memory("the source");
    fputs(source, stdout);
    free(source);
    return CLMM_SUCCESS;
}

static clmm_status print_for(const char *target, const definitions *list, bool includes)
{
    const mm_device *device = NULL;
    MM_TRY(target_find(&device, target));
    if (list->count > 0)
        return print_library(list, device, includes);
    if (includes)
        return mm_fail(CLMM_BAD_ARGUMENT, "--includes needs --define");
    print_offers(device);
    return CLMM_SUCCESS;
}

int command_fragments(int argc, char **argv)
{
    const char *target = NULL;
    definitions list = {0};
    bool list_targets = false, includes = false;
    const option options[] = {
        TARGET_OPTIONS(&target, &list_targets),
        {"define", "TEXT", parse_definition, &list, "PREFIX:A[:B[:C]][:MxNxK][:scales=TYPE]",
         false},
        {"includes", NULL, NULL, &includes, "#include the installed files, not their text", false},
        {0},
    };
    int exit_status = EXIT_SUCCESS;
    if (!options_parse(options, about, argc, argv, &exit_status))
        return exit_status;
    if (!list_targets)
        return command_exit(argv[0], print_for(target, &list, includes));
    targets_print();
    return EXIT_SUCCESS;
}
