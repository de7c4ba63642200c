/* A plain description of a device: all that choosing a blueprint may know of it. */
#ifndef MM_DEVICE_DEVICE_H
#define MM_DEVICE_DEVICE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum { MM_VENDOR_OTHER, MM_VENDOR_NVIDIA, MM_VENDOR_AMD, MM_VENDOR_INTEL } mm_vendor;

typedef struct {
    char name[128];
    char driver[128];
    mm_vendor vendor; /* of a GPU that runs on its maker's own driver; otherwise OTHER */
    bool is_cpu;
    bool has_f64;
    bool fast_f64;           /* f64 matrix units at least as fast as plain f32 arithmetic */
    bool shares_host_memory; /* so a buffer may be only as aligned as its host pointer */
    bool has_sm90a;          /* Hopper's own instructions, reached by retargeting the PTX */
    int sm;                  /* NVIDIA's compute capability, as in 90; otherwise 0 */
    int compute_units;
    int max_work_items;
    int vector_bytes;    /* of a CPU's vector register */
    int base_alignment;  /* of a buffer that the driver allocates: bytes */
    int64_t local_bytes; /* what a kernel may declare, which can exceed what the driver reports */
    int64_t max_allocation;
    int64_t scratch_limit; /* of a handle; 0 for the default */
} mm_device;

/* Recorded descriptions, for work without the device: "sm_80", "gfx942", "avx2" and so on.
 * The list ends with a NULL name. */
typedef struct {
    const char *name;
    mm_device device;
} mm_target;

extern const mm_target mm_targets[];

/* NULL if no target has this name. */
const mm_device *mm_target_named(const char *name);

#endif
