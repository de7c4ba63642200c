#include "lib/program/cache.h"
#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/blueprint/blueprint.h"
#include "lib/program/build.h"
#include "lib/program/kernel.h"
#include "lib/program/source.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BUCKET_BITS = 7, BUCKETS = 1 << BUCKET_BITS };

/* An entry is made before its program, so that the build can run under the entry's lock and not
 * the table's. After a failed build it stays unbuilt, and the next call tries again. */
typedef struct entry {
    struct entry *next;
    mm_recipe recipe;
    mm_program program;
    atomic_bool built;
    atomic_bool rehearsed[2]; /* on a narrow grid, and on a wide one */
} entry;

struct mm_programs {
    cl_context context;
    cl_device_id device;
    const char *device_name;
    pthread_mutex_t lock; /* of the buckets and their chains */
    entry *buckets[BUCKETS];
};

mm_programs *mm_programs_create(cl_context context, cl_device_id device, const char *device_name)
{
    mm_programs *programs = malloc(sizeof *programs);
    if (!programs)
        return NULL;
    *programs = (mm_programs){.context = context, .device = device, .device_name = device_name};
    if (pthread_mutex_init(&programs->lock, NULL) != 0) {
        free(programs);
        return NULL;
    }
    return programs;
}

static void destroy_entry(entry *e)
{
    if (e->built) {
        clReleaseKernel(e->program.kernel);
        clReleaseProgram(e->program.program);
    }
    pthread_mutex_destroy(&e->program.lock);
    free(e);
}

void mm_programs_destroy(mm_programs *programs)
{
    for (int i = 0; i < BUCKETS; i++) {
        while (programs->buckets[i]) {
            entry *first = programs->buckets[i];
            programs->buckets[i] = first->next;
            destroy_entry(first);
        }
    }
    pthread_mutex_destroy(&programs->lock);
    free(programs);
}

/* Multiplying by 2^32 over the golden ratio mixes every member into the top bits. */
static uint32_t bucket_of(const mm_recipe *recipe)
{
    uint32_t members[sizeof *recipe / sizeof(uint32_t)];
    memcpy(members, recipe, sizeof members);
    uint32_t hash = 0;
    for (size_t i = 0; i < sizeof members / sizeof *members; i++)
        hash = (hash + members[i]) * 0x9e3779b1U;
    return hash >> (32 - BUCKET_BITS);
}

/* NULL without memory. */
static entry *find_or_add(entry **chain, const mm_recipe *recipe)
{
    for (entry *e = *chain; e; e = e->next)
        if (memcmp(&e->recipe, recipe, sizeof *recipe) == 0)
            return e;

    entry *added = calloc(1, sizeof *added);
    if (!added || pthread_mutex_init(&added->program.lock, NULL) != 0) {
        free(added);
        return NULL;
    }
    added->recipe = *recipe;
    added->next = *chain;
    *chain = added;
    return added;
}

static clmm_status build(const mm_programs *programs, entry *e)
{
    char *source = mm_source(&e->recipe);
    if (!source)
        return mm_fail_memory("a program's source");

    char what[MM_TEXT_SIZE];
    mm_recipe_describe(what, &e->recipe);
    mm_log("build %s for %s", what, programs->device_name);
    clmm_status status = mm_program_build(&e->program, programs->context, programs->device,
                                          &e->recipe, source, what);
    free(source);
    e->built = status == CLMM_SUCCESS;
    return status;
}

static clmm_status build_once(const mm_programs *programs, entry *e)
{
    pthread_mutex_lock(&e->program.lock);
    clmm_status status = e->built ? CLMM_SUCCESS : build(programs, e);
    pthread_mutex_unlock(&e->program.lock);
    return status;
}

static clmm_status rehearse(const mm_programs *programs, entry *e, int64_t groups)
{
    int items = mm_recipe_work_items(&e->recipe);
    bool wide = groups * items >= MM_WIDE_GRID;
    if (e->rehearsed[wide])
        return CLMM_SUCCESS;
    MM_TRY(mm_kernel_rehearse(&e->program, programs->context, programs->device, &e->recipe,
                              wide ? mm_ceil_div(MM_WIDE_GRID, items) : 1));
    e->rehearsed[wide] = true;
    return CLMM_SUCCESS;
}

clmm_status mm_program_get_for(mm_programs *programs, const mm_recipe *recipe, int64_t groups,
                               mm_program **program)
{
    entry **chain = &programs->buckets[bucket_of(recipe)];
    pthread_mutex_lock(&programs->lock);
    entry *e = find_or_add(chain, recipe);
    pthread_mutex_unlock(&programs->lock);

    if (!e)
        return mm_fail_memory("a program");
    if (!e->built)
        MM_TRY(build_once(programs, e));
    if (recipe->on_cpu)
        MM_TRY(rehearse(programs, e, groups));
    *program = &e->program;
    return CLMM_SUCCESS;
}

clmm_status mm_program_get(mm_programs *programs, const mm_recipe *recipe, mm_program **program)
{
    return mm_program_get_for(programs, recipe, 1, program);
}
