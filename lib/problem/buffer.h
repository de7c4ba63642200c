/* What OpenCL knows of a caller's buffer, as plain data. */
#ifndef MM_PROBLEM_BUFFER_H
#define MM_PROBLEM_BUFFER_H

#include "lib/device/device.h"
#include <clmm.h>

/* No variant gains from more. */
enum { MM_BEST_ALIGNMENT = 128 };

typedef struct {
    /* Buffers can overlap only if their `memory` is the same: the buffer that owns the storage, or
     * NULL for the host's address space. `start` counts bytes within it. */
    const void *memory;
    uint64_t start;
    int64_t bytes;
    int alignment; /* of its first byte on the device */
    /* Host memory that a GPU uses in place. It is taken to be aligned to an element and no more,
     * so that its address cannot change the kernel, and with it the bits. */
    bool by_elements;
    bool readable, writable;
    bool is_svm;
} mm_buffer;

/* Refuses what is not a buffer of `context`, calling it `name`. */
clmm_status mm_buffer_describe(mm_buffer *buffer, const char *name, cl_mem object,
                               cl_context context, const mm_device *device);

/* The greatest power of two, up to MM_BEST_ALIGNMENT, that divides `address`. */
int mm_alignment_of(uint64_t address);

#endif
