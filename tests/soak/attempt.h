/* Runs one product and judges it. */
#ifndef TESTS_SOAK_ATTEMPT_H
#define TESTS_SOAK_ATTEMPT_H

#include "tests/soak/call.h"

/* What a thread keeps from one product to the next. */
typedef struct {
    cl_context context;
    clmm_handle handles[HANDLE_FRESH];
    cl_mem buffers[OPERANDS]; /* made when they are first needed */
} workbench;

bool attempt_passes(const product *p, workbench *bench, char why[MM_TEXT_SIZE]);

/* Releases its buffers and the thread's own handle. */
void workbench_clear(workbench *bench);

#endif
