/* This process's memory, between laps of equal length. */
#ifndef TESTS_SOAK_MEMORY_H
#define TESTS_SOAK_MEMORY_H

#include <stdbool.h>
#include <stdint.h>

enum { LAPS = 9, LEAST_PRODUCTS = 100 }; /* in a lap that can be judged */

typedef struct {
    int64_t resident, heap; /* bytes, at the last note */
    int64_t resident_after[LAPS], resident_added[LAPS], heap_added[LAPS];
    int count;
} memory_log;

/* Before any thread. The spare room of each thread's own arena would pass for growth. */
void memory_begin(void);

/* Ends a lap, and logs it if it counts. */
void memory_note(memory_log *log, bool counts);

/* Prints a full log, and fails if it is not flat. */
void memory_judge(const memory_log *log, int64_t products_in_lap);

#endif
