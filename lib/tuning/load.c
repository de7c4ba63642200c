#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/table/file.h"
#include "lib/tuning/format.h"
#include "lib/tuning/tuning.h"
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    mm_tuning *tuning;
    const char *device_name;
    int file;
    int foreign; /* entries for other devices */
} loader;

static clmm_status append(mm_tuning *tuning, const mm_tuning_entry *entry)
{
    if (tuning->count == tuning->capacity) {
        size_t capacity = 2 * tuning->capacity + 16;
        mm_tuning_entry *entries = realloc(tuning->entries, capacity * sizeof *entries);
        if (!entries)
            return mm_fail_memory("the tuning entries");
        tuning->entries = entries;
        tuning->capacity = capacity;
    }
    tuning->entries[tuning->count++] = *entry;
    return CLMM_SUCCESS;
}

static clmm_status accept_row(void *context, const void *parsed, const mm_table_source *source)
{
    loader *in = context;
    const mm_tuning_row *row = parsed;
    if (!mm_same_name(row->device, in->device_name)) {
        in->foreign++;
        return CLMM_SUCCESS;
    }
    mm_tuning_entry entry = {
        .key = row->key, .kind = mm_tuning_kind(&row->key), .file = in->file, .line = source->line};
    char why[MM_TEXT_SIZE];
    if (!mm_tuning_parse_choices(&entry.choices, row->choices, why))
        return mm_fail(CLMM_BAD_ARGUMENT, "%s:%d: %s", source->origin, source->line, why);
    return append(in->tuning, &entry);
}

static void reject_row(void *context)
{
    (void)context;
    mm_log("tuning entry skipped: %s", clmm_last_error());
    mm_retract_failure();
}

static clmm_status load_file(mm_tuning *tuning, int file, const char *device_name)
{
    const char *name = tuning->path.files[file];
    if (tuning->path.is_default && access(name, F_OK) != 0 && errno == ENOENT)
        return CLMM_SUCCESS;

    loader in = {tuning, device_name, file, 0};
    size_t before = tuning->count;
    char *text = NULL;
    clmm_status status = mm_file_read(&text, name);
    if (!status)
        status = mm_tuning_parse((mm_table_format){.accept = accept_row, .reject = reject_row}, &in,
                                 name, text);
    free(text);
    if (status == CLMM_OUT_OF_MEMORY)
        return status;
    if (status) {
        mm_log("tuning file skipped: %s", clmm_last_error());
        mm_retract_failure();
    } else {
        mm_log("tuning from %s: %zu for %s, %d for other devices", name, tuning->count - before,
               device_name, in.foreign);
    }
    return CLMM_SUCCESS;
}

static int in_order(const void *left, const void *right)
{
    const mm_tuning_entry *a = left, *b = right;
    int64_t difference = a->kind - b->kind;
    for (int i = MM_KEY_M; i <= MM_KEY_N && !difference; i++)
        difference = a->key.sizes[i] - b->key.sizes[i];
    return (difference > 0) - (difference < 0);
}

clmm_status mm_tuning_load(mm_tuning *tuning, const char *device_name)
{
    *tuning = (mm_tuning){0};
    MM_TRY(mm_tuning_path_get(&tuning->path));
    for (int file = 0; file < tuning->path.count; file++)
        MM_TRY(load_file(tuning, file, device_name));
    if (tuning->count)
        qsort(tuning->entries, tuning->count, sizeof *tuning->entries, in_order);
    return CLMM_SUCCESS;
}

void mm_tuning_free(mm_tuning *tuning)
{
    mm_tuning_path_free(&tuning->path);
    free(tuning->entries);
    *tuning = (mm_tuning){0};
}
