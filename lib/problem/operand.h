/* The memory that a caller names for an operand: a buffer, or shared virtual memory. */
#ifndef MM_PROBLEM_OPERAND_H
#define MM_PROBLEM_OPERAND_H

#include "lib/problem/buffer.h"

/* Zeros are none. */
typedef struct {
    cl_mem buffer;
    bool is_svm; /* and so has these instead: */
    void *pointer;
    size_t bytes;
} mm_memory;

/* Copies an operand of any version to `whole`, and checks what needs no device. */
clmm_status mm_operand_read(clmm_operand *whole, mm_memory *memory, const char *name,
                            const clmm_operand *operand);

/* As mm_buffer_describe, for either kind. */
clmm_status mm_memory_describe(mm_buffer *buffer, const char *name, const mm_memory *memory,
                               cl_context context, const mm_device *device);

#endif
