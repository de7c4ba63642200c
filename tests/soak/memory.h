/* This process's memory, between laps of equal length. */
#ifndef TESTS_SOAK_MEMORY_H
#define TESTS_SOAK_MEMORY_H

#include <stdint.h>

enum { LAPS = 9 };

typedef struct {
    int64_t resident[LAPS + 1], heap[LAPS + 1]; /* bytes */
    int count;
} memory_log;

/* Before any thread. The spare room of each thread's own arena would pass for growth. */
void memory_begin(void);

void memory_note(memory_log *log);

/* Prints a full log, and fails if it is not flat. */
void memory_judge(const memory_log *log, int64_t products_in_lap);

#endif
