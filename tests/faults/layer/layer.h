/* A layer over the real driver and the C library. It fails calls on cue, counts what is held, and
 * can present another device. Whatever it lets through really runs, so results can be judged. */
#ifndef TESTS_FAULTS_LAYER_LAYER_H
#define TESTS_FAULTS_LAYER_LAYER_H

#include <clmm.h>
#include <stdbool.h>

/* ---- Failing ---- */

typedef struct {
    cl_int code; /* that a call of OpenCL gives */
    bool lasts;  /* every later call fails too */
} manner;

/* Fails this thread's nth call from now, counting from 1. Releases never fail. */
void layer_arm(int nth, manner how);

/* Returns the name of the first call that was failed, or NULL if there were too few. */
const char *layer_disarm(void);

/* ---- Counting ---- */

/* From now on, allocations and references to OpenCL objects are entered in a ledger. */
void layer_open_ledger(void);

/* NULL if all was given back just once. Otherwise a sentence on the first thing that was not. */
const char *layer_close_ledger(void);

typedef struct {
    int sources;               /* programs created from source */
    int buffers;               /* created */
    int waits;                 /* calls that block */
    const char *options;       /* of the last build */
    const char *last_launched; /* the source of that kernel; equal texts have one address */
} tally;

/* The test may zero it. */
extern tally layer_tally;

/* ---- Posing ---- */

/* Once this is set, no other device is listed. */
extern cl_device_id layer_device;

/* Zeros leave the real device as it is, but for its vendor, which is then nobody. The layer refuses
 * what exceeds a limit, as a driver does. */
typedef struct {
    const char *platform_vendor, *name;
    bool is_gpu; /* with memory of its own */
    bool lacks_f64;
    size_t work_items;
    cl_ulong local_bytes, max_allocation, global_bytes;
} pose;

/* To be changed only while there is no handle. */
extern pose layer_pose;

#endif
