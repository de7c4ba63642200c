#include "lib/base/error.h"
#include "tools/measure/memory.h"
#include <stdlib.h>
#include <string.h>

static clmm_status host_allocate(const memory *self, void **buffer, size_t bytes)
{
    (void)self;
    /* As aligned as an OpenCL buffer, so that neither side has the advantage. */
    if (posix_memalign(buffer, 128, bytes) != 0)
        return mm_fail(CLMM_OUT_OF_MEMORY, "no host memory for %zu bytes", bytes);
    return CLMM_SUCCESS;
}

static clmm_status host_write(const memory *self, address to, const void *from, size_t bytes)
{
    (void)self;
    memcpy((char *)to.buffer + to.byte, from, bytes);
    return CLMM_SUCCESS;
}

static clmm_status host_read(const memory *self, void *to, address from, size_t bytes)
{
    return host_write(self, (address){to, 0}, (char *)from.buffer + from.byte, bytes);
}

static clmm_status host_copy(const memory *self, address to, address from, size_t bytes)
{
    return host_write(self, to, (char *)from.buffer + from.byte, bytes);
}

static clmm_status host_wait(const memory *self)
{
    (void)self;
    return CLMM_SUCCESS;
}

memory memory_host(void)
{
    return (memory){.allocate = host_allocate,
                    .release = free,
                    .write = host_write,
                    .read = host_read,
                    .copy = host_copy,
                    .wait = host_wait};
}
