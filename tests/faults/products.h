/* A product to sweep for faults, through a GEMM call or a plan. */
#ifndef TESTS_FAULTS_PRODUCTS_H
#define TESTS_FAULTS_PRODUCTS_H

#include "tests/faults/sweep.h"
#include "tests/support/call.h"
#include "tests/support/folder.h"
#include "tests/support/structs.h"

typedef struct product product;
struct product {
    /* What the test asks for. */
    gemm_call call;
    bool is_warm, is_out_of_order;
    bool is_planned;
    const char *variants;
    int64_t scratch_limit; /* so low that C is written in passes */
    /* Adds to the plan something that leaves its result as it is. */
    void (*dress)(product *p);
    enum { NO_DISK, COLD_DISK, WARM_DISK } disk;

    /* What lasts through the sweep. */
    sample sample;
    char *first_result;
    test_path folder;

    /* What lasts through a turn. */
    clmm_handle handle;
    clmm_plan plan;
    sample_buffers buffers;
    cl_mem extra; /* that `dress` may create */
    structs structs;
    cl_event awaited, done;
};

/* `through` is as for `sweep`. */
void sweep_product(product p, const char *through);

/* An empty disk cache, which is in use until it is left. */
test_path use_new_folder(void);
void leave_folder(const test_path *folder);

#endif
