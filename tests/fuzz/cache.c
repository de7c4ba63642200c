/* The input says how to damage an entry of the disk cache. Unless that leaves the file as it was,
 * the entry is absent, and can then be written again. */
#include "lib/base/arithmetic.h"
#include "lib/program/disk.h"
#include "tests/fuzz/target.h"

#include <clmm.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_BYTES = 256 };

typedef struct {
    char bytes[MOST_BYTES];
    size_t length;
} contents;

/* A program; its verdict, whose value is empty; and another driver's verdict. */
static struct {
    const char *key;
    char value[32];
    char path[64];
    contents sound;
} entries[] = {
    {.key = "binary\ndevice X\ndriver 1\nkernel", .value = "the program's code"},
    {.key = "passed its self-test\ndevice X\ndriver 1\nkernel"},
    {.key = "passed its self-test\ndevice X\ndriver 2\nkernel"},
};

static char folder[] = "fuzz-cache-XXXXXX";

static void remove_folder(void)
{
    for (int i = 0; i < MM_COUNT(entries); i++)
        remove(entries[i].path);
    rmdir(folder);
}

static void write_entry(int nth)
{
    mm_disk_write(entries[nth].key, (mm_bytes){entries[nth].value, strlen(entries[nth].value)});
}

/* Leaves the folder empty, so that the next entry is again the only file. */
static void learn_entry(int nth)
{
    char pattern[sizeof folder + 2];
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    write_entry(nth);
    glob_t found;
    REQUIRE(glob(pattern, 0, NULL, &found) == 0 && found.gl_pathc == 1);
    snprintf(entries[nth].path, sizeof entries[nth].path, "%s", found.gl_pathv[0]);
    globfree(&found);
    FILE *file = fopen(entries[nth].path, "rbe");
    REQUIRE(file);
    entries[nth].sound.length = fread(entries[nth].sound.bytes, 1, MOST_BYTES, file);
    REQUIRE(fclose(file) == 0 && remove(entries[nth].path) == 0);
}

static void set_up(void)
{
    REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
    REQUIRE(clmm_set_cache_dir(folder) == CLMM_SUCCESS);
    for (int i = 0; i < MM_COUNT(entries); i++)
        learn_entry(i);
}

/* Three bytes a step: what to do, where, and with what. */
static void damage(contents *file, const unsigned char *steps, size_t length)
{
    for (; length >= 3; steps += 3, length -= 3) {
        size_t place = steps[1] % (file->length + 1) % MOST_BYTES;
        const contents *other = &entries[steps[2] % MM_COUNT(entries)].sound;
        if (steps[0] % 4 == 0)
            file->length = steps[1];
        else if (steps[0] % 4 == 1)
            file->bytes[place] = (char)steps[2];
        else if (steps[0] % 4 == 2)
            memcpy(file->bytes, other->bytes, place);
        else
            *file = *other;
    }
}

static bool is_served(int nth)
{
    mm_bytes value;
    if (!mm_disk_read(&value, entries[nth].key))
        return false;
    REQUIRE(value.size == strlen(entries[nth].value) &&
            memcmp(value.data, entries[nth].value, value.size) == 0);
    free(value.data);
    return true;
}

static bool run(const char *bytes, size_t length)
{
    if (!entries[0].sound.length)
        set_up();
    int nth = (unsigned char)*bytes % MM_COUNT(entries);
    const contents *sound = &entries[nth].sound;
    contents damaged = *sound;
    damage(&damaged, (const unsigned char *)bytes + 1, length - (length > 0));
    FILE *file = fopen(entries[nth].path, "wbxe");
    REQUIRE(file && fwrite(damaged.bytes, 1, damaged.length, file) == damaged.length &&
            fclose(file) == 0);

    bool is_sound =
        damaged.length == sound->length && memcmp(damaged.bytes, sound->bytes, sound->length) == 0;
    REQUIRE(is_served(nth) == is_sound);
    write_entry(nth);
    REQUIRE(is_served(nth) && remove(entries[nth].path) == 0);
    return is_sound;
}

static const char *const samples[] = {
    "0", "1", "0\4\50x", "0\1\20\377", "1\3x2", "2\2\107\1\1\10\1", NULL};

const fuzz_target cache_target = {"cache", run, samples, 2000};
