/* Damage to an entry of the disk cache that is as long as a real program and its key. */
#include "lib/program/disk.h"
#include "tests/support/folder.h"
#include "tests/support/opencl.h"
#include "tests/support/test.h"
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char key[70001], binary[200003];

static bool is_found(void)
{
    mm_bytes found = {0};
    bool has = mm_disk_read(&found, key);
    free(found.data);
    return has;
}

static bool flip(int file, off_t at)
{
    unsigned char byte = 0;
    bool was_read = pread(file, &byte, 1, at) == 1;
    byte ^= 1U << at % 8;
    return was_read && pwrite(file, &byte, 1, at) == 1;
}

TEST(a_changed_bit_anywhere_in_a_long_entry_is_a_miss)
{
    enum { STEP = 1021 }; /* a prime, so that it meets every place in a word */
    test_path folder = folder_create(), entry;
    assert_ok(clmm_set_cache_dir(folder.path));
    memset(key, 'k', sizeof key - 1);
    mm_disk_write(key, (mm_bytes){binary, sizeof binary});
    ck_assert_int_eq(folder_count(&folder, "", &entry), 1);

    int file = open(entry.path, O_RDWR), unnoticed = 0;
    ck_assert_int_ge(file, 0);
    for (off_t at = lseek(file, 0, SEEK_END) - 1; at >= 0; at -= STEP) {
        ck_assert(flip(file, at));
        unnoticed += is_found();
        ck_assert(flip(file, at));
    }
    close(file);
    bool is_mended = is_found();
    assert_ok(clmm_set_cache_dir(NULL));
    folder_remove(&folder);
    ck_assert(is_mended);
    ck_assert_int_eq(unnoticed, 0);
}
