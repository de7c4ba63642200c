#include "lib/program/obtain.h"

#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/guest/guard.h"
#include "lib/kernel/blueprint.h"
#include "lib/kernel/source/source.h"
#include "lib/kernel/source/text.h"
#include "lib/program/build.h"
#include "lib/program/kernel.h"
#include "lib/program/retarget.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    mm_program *program;
    const mm_site *site;
    const mm_recipe *recipe;
    const char *key;
    char what[MM_TEXT_SIZE];
} order;

char *mm_program_key(const char *kind, const mm_device *device, const mm_recipe *recipe)
{
    char *source = mm_source(recipe);
    if (!source)
        return NULL;
    mm_text key = {0};
    mm_text_add(&key, "%s\ndevice %s\ndriver %s\noptions %s\n", kind, device->name, device->driver,
                MM_BUILD_OPTIONS);
    if (mm_recipe_needs_sm90a(recipe))
        mm_text_add(&key, "retargeting %d for %d\n", MM_RETARGET_VERSION, recipe->residents);
    mm_text_append(&key, source);
    free(source);
    return mm_text_take(&key);
}

/* For a step that only saves time, and so cannot fail the call. */
static bool goes_well(clmm_status status)
{
    if (status != CLMM_SUCCESS)
        mm_retract_failure();
    return status == CLMM_SUCCESS;
}

static bool try_loading(const order *o, mm_bytes binary)
{
    return goes_well(mm_program_load(o->program, o->site, binary, o->what));
}

static bool load_from_disk(const order *o)
{
    mm_bytes binary;
    if (!mm_disk_read(&binary, o->key))
        return false;
    bool loaded = try_loading(o, binary);
    free(binary.data);
    return loaded;
}

/* Replaces the program by its twin for sm_90a, and keeps that one's PTX. */
static clmm_status retarget_and_keep(const order *o)
{
    mm_bytes ptx = {0}, patched = {0};
    MM_TRY(mm_program_fetch(&ptx, o->program, o->site));
    clmm_status status = mm_retarget(&patched.data, ptx.data, o->recipe->residents);
    free(ptx.data);
    MM_TRY(status);
    patched.size = strlen(patched.data) + 1;
    status = mm_program_load(o->program, o->site, patched, o->what);
    if (status == CLMM_SUCCESS)
        mm_disk_write(o->key, patched);
    free(patched.data);
    return status;
}

static clmm_status keep(const order *o)
{
    /* PoCL's binary holds only what it has compiled so far, and takes long to fetch. */
    MM_TRY(mm_kernel_rehearse(o->program, o->site, o->recipe));
    mm_bytes binary;
    if (!mm_disk_is_writable() || !goes_well(mm_program_fetch(&binary, o->program, o->site)))
        return CLMM_SUCCESS;
    /* NVIDIA's binary is PTX, which a load assembles again unless the driver's own cache has seen
     * just those bytes. So this process shows them to it, and the next one finds them there. */
    if (o->site->device->vendor != MM_VENDOR_NVIDIA || try_loading(o, binary))
        mm_disk_write(o->key, binary);
    free(binary.data);
    return CLMM_SUCCESS;
}

static clmm_status build_from_source(const order *o)
{
    char *source = mm_source(o->recipe);
    if (!source)
        return mm_fail_memory("a program's source");
    mm_log("build %s for %s", o->what, o->site->device->name);
    clmm_status status = mm_program_build(o->program, o->site, source, o->what);
    free(source);
    if (status == CLMM_SUCCESS)
        status = mm_recipe_needs_sm90a(o->recipe) ? retarget_and_keep(o) : keep(o);
    if (status != CLMM_SUCCESS)
        mm_program_clear(o->program);
    return status;
}

static clmm_status load_or_build(void *given)
{
    const order *o = given;
    o->program->most_registers = mm_recipe_most_registers(o->recipe);
    return load_from_disk(o) ? CLMM_SUCCESS : build_from_source(o);
}

clmm_status mm_program_obtain(mm_program *program, const mm_site *site, const mm_recipe *recipe)
{
    char *key = mm_program_key("binary", site->device, recipe);
    if (!key)
        return mm_fail_memory("a program's source");
    order o = {.program = program, .site = site, .recipe = recipe, .key = key};
    mm_recipe_describe(o.what, recipe);
    clmm_status status =
        mm_guard(site->device->is_cpu ? MM_DRIVER_LINKS : MM_DRIVER_WORKS, load_or_build, &o);
    free(key);
    return status;
}
