#include "lib/base/error.h"
#include "lib/base/sized.h"
#include "lib/fragments/fragments.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Whether some of the names under `prefix` could also be names under `other`. */
static bool lies_under(const char *prefix, const char *other)
{
    size_t length = strlen(other);
    return strncmp(prefix, other, length) == 0 && (!prefix[length] || prefix[length] == '_');
}

static clmm_status check_prefix(const char *name, const char *prefix, const mm_fragments *earlier)
{
    if (!prefix)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->prefix is NULL, but must be a name", name);
    size_t length = strspn(prefix, "abcdefghijklmnopqrstuvwxyz0123456789_");
    if (prefix[length] || length >= MM_PREFIX_SIZE || *prefix < 'a')
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "%s->prefix is \"%.64s\", but must be a small letter and then at most %d "
                       "small letters, digits and underscores",
                       name, prefix, MM_PREFIX_SIZE - 2);
    if (lies_under(prefix, "clmm"))
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->prefix is \"%s\", but clmm_ is the library's own",
                       name, prefix);
    for (int i = 0; i < earlier->count; i++) {
        const char *other = earlier->definitions[i].prefix;
        if (lies_under(prefix, other) || lies_under(other, prefix))
            return mm_fail(CLMM_BAD_ARGUMENT,
                           "%s->prefix is \"%s\", but its names would clash with those of "
                           "definitions[%d], \"%s\"",
                           name, prefix, i, other);
    }
    return CLMM_SUCCESS;
}

static clmm_status check_ranges(const char *name, const clmm_mma *mma)
{
    const struct {
        const char *member;
        int32_t value, least, most;
        const char *rule;
    } ranges[] = {
        {"a", mma->a, 1, MM_TYPE_END - 1, "a clmm_type"},
        {"b", mma->b, 0, MM_TYPE_END - 1, "a clmm_type or 0"},
        {"c", mma->c, 0, MM_TYPE_END - 1, "a clmm_type or 0"},
        {"m", mma->m, 0, INT32_MAX, "at least 0"},
        {"n", mma->n, 0, INT32_MAX, "at least 0"},
        {"k", mma->k, 0, INT32_MAX, "at least 0"},
        {"lanes", mma->lanes, 0, INT32_MAX, "at least 0"},
        {"native", mma->native, 0, 1, "0 or 1"},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++)
        if (ranges[i].value < ranges[i].least || ranges[i].value > ranges[i].most)
            return mm_fail(CLMM_BAD_ARGUMENT, "%s->%s is %d, but must be %s", name,
                           ranges[i].member, ranges[i].value, ranges[i].rule);
    return CLMM_SUCCESS;
}

static clmm_status check_scales(const char *name, const clmm_mma *mma)
{
    int count = mma->scales_count;
    if (mma->scales && mma->scales != CLMM_UE8M0 && mma->scales != CLMM_E4M3)
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "%s->scales is %d, but must be CLMM_UE8M0, CLMM_E4M3 or 0", name,
                       (int)mma->scales);
    if (count && (!mma->scales || (count != 1 && count != 2 && count != 4)))
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->scales_count is %d, but must be %s", name, count,
                       mma->scales ? "0, 1, 2 or 4" : "0 without a type of scales");
    if (mma->scales && mma->a != CLMM_E4M3 && mma->a != CLMM_E5M2 && mma->a != CLMM_E2M1)
        return mm_fail(CLMM_UNSUPPORTED,
                       "%s has scales on %s, but only e4m3, e5m2 and e2m1 take them", name,
                       mm_type_name((mm_type)mma->a));
    return CLMM_SUCCESS;
}

static clmm_status add_definition(mm_fragments *wanted, const clmm_mma *given)
{
    char name[32];
    (void)snprintf(name, sizeof name, "definitions[%d]", wanted->count);
    MM_TRY(mm_check_sized(name, given, sizeof *given));
    MM_TRY(check_prefix(name, given->prefix, wanted));
    MM_TRY(check_ranges(name, given));
    MM_TRY(check_scales(name, given));
    if (given->native && wanted->emulated_target)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->native is 1, but must be 0 when emulate is set",
                       name);
    clmm_mma *mma = &wanted->definitions[wanted->count++];
    *mma = *given;
    mma->b = given->b ? given->b : given->a;
    return CLMM_SUCCESS;
}

clmm_status mm_fragments_read(mm_fragments *wanted, const clmm_fragments_request *request)
{
    *wanted = (mm_fragments){0};
    MM_TRY(mm_check_sized("request", request, sizeof *request));
    if (request->count < 1 || request->count > MM_MOST_DEFINITIONS)
        return mm_fail(CLMM_BAD_ARGUMENT, "request->count is %" PRId64 ", but must be from 1 to %d",
                       request->count, MM_MOST_DEFINITIONS);
    if (!request->definitions)
        return mm_fail(CLMM_BAD_ARGUMENT, "request->definitions is NULL, but must be a list");
    if (request->emulate && *request->emulate) {
        wanted->emulated_target = mm_target_named(request->emulate);
        if (!wanted->emulated_target)
            return mm_fail(CLMM_BAD_ARGUMENT,
                           "request->emulate is \"%.64s\", but must be a target that `clmm kernel "
                           "--targets` lists, such as sm_90, dg2 or gfx942",
                           request->emulate);
    }
    for (int i = 0; i < request->count; i++)
        MM_TRY(add_definition(wanted, request->definitions[i]));
    return CLMM_SUCCESS;
}
