#include "tests/soak/memory.h"

#include "tests/soak/soak.h"

#include <inttypes.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KIB = 1 << 10, MIB = 1 << 20 };

/* What a typical lap may add. The heap's figure is exact, so it shows the smallest block that is
 * lost with each product. The resident one also has what the driver maps, but moves by itself. */
enum { HEAP_BYTES_A_LAP = 8 * KIB, HEAP_BYTES_A_PRODUCT = 8, RESIDENT_BYTES_A_LAP = 2 * MIB };

static int64_t resident_bytes(void)
{
    char line[200] = "", *second;
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file || !fgets(line, sizeof line, file))
        soak_fail("/proc/self/statm cannot be read");
    if (file)
        fclose(file);
    (void)strtoll(line, &second, 10);
    return strtoll(second, NULL, 10) * sysconf(_SC_PAGESIZE);
}

void memory_begin(void)
{
#ifdef M_ARENA_MAX
    mallopt(M_ARENA_MAX, 1);
#endif
}

static int64_t heap_bytes(void)
{
#if defined __GLIBC__ && __GLIBC__ * 100 + __GLIBC_MINOR__ >= 233
    malloc_trim(0);
    struct mallinfo2 heap = mallinfo2();
    return (int64_t)(heap.uordblks + heap.hblkhd);
#else
    return 0;
#endif
}

void memory_note(memory_log *log, bool counts)
{
    int64_t heap = heap_bytes(), resident = resident_bytes();
    if (counts) {
        log->heap_added[log->count] = heap - log->heap;
        log->resident_added[log->count] = resident - log->resident;
        log->resident_after[log->count++] = resident;
    }
    log->heap = heap;
    log->resident = resident;
}

static int compare(const void *one, const void *other)
{
    int64_t a = *(const int64_t *)one, b = *(const int64_t *)other;
    return (a > b) - (a < b);
}

/* The median. A leak grows in every lap, and scratch in only a few. */
static int64_t typical_growth(const int64_t added[LAPS])
{
    int64_t steps[LAPS];
    memcpy(steps, added, sizeof steps);
    qsort(steps, LAPS, sizeof *steps, compare);
    return steps[LAPS / 2];
}

void memory_judge(const memory_log *log, int64_t products_in_lap)
{
    int64_t resident = typical_growth(log->resident_added), heap = typical_growth(log->heap_added);
    bool can_judge = products_in_lap >= LEAST_PRODUCTS;
    printf("  resident MiB:");
    for (int i = 0; i < LAPS; i++)
        printf(" %" PRId64, log->resident_after[i] / MIB);
    printf("; a typical lap of %" PRId64 " adds %" PRId64 " KiB, and %" PRId64 " bytes of heap%s\n",
           products_in_lap, resident / KIB, heap, can_judge ? "" : " (too short to judge)");
    if (can_judge && (resident > RESIDENT_BYTES_A_LAP ||
                      heap > HEAP_BYTES_A_LAP + HEAP_BYTES_A_PRODUCT * products_in_lap))
        soak_fail("memory is not flat");
}
