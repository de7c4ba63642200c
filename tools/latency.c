/* clmm latency: what a first call and a warm one cost, beside an empty launch. */
#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/device/select.h"
#include "tools/commands.h"
#include "tools/measure/timing.h"
#include "tools/options.h"
#include "tools/shapes/shape.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const char about[] =
    "usage: clmm latency [OPTION...]\n\n"
    "Times GEMM calls, each row in a new process. \"first\" runs from a queue that is already\n"
    "made to the first result; it depends on the cache, which an empty CLMM_CACHE_DIR makes\n"
    "cold. \"host\" is how long a repeated call takes to return, \"varying\" the same when k\n"
    "changes each time, and \"trip\" includes the wait. \"empty\" is the same for a bare launch\n"
    "of an empty kernel.\n";

/* Host times are of trains of calls, which are short enough that no driver's queue fills. */
enum { TRAIN = 16, LEAST_ROUNDS = 3, MOST_ROUNDS = 501 };
static const double seconds_per_figure = 0.25;

typedef struct {
    shape product;
    mm_problem problem;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    cl_mem a, b, c;
    clmm_handle handle;
    cl_program program;
    cl_kernel empty;
} rig;

static clmm_status checked(const char *call, cl_int code)
{
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl(call, code);
}

/* ---- Setting up ---- */

static clmm_status find_device(cl_device_id *device, bool announce)
{
    const char *selector = getenv("CLMM_DEVICE");
    mm_device_list list;
    cl_uint index = 0;
    MM_TRY(mm_devices_list(&list));
    clmm_status status = mm_device_select(&index, &list, selector ? selector : "", "CLMM_DEVICE");
    if (!status)
        *device = list.entries[index].id;
    if (!status && announce)
        printf("%s\n%-5s %-17s %9s %9s %9s %9s %11s %9s\n", list.entries[index].device.name, "type",
               "shape", "first ms", "host us", "varying", "empty", "trip us", "empty");
    free(list.entries);
    return status;
}

/* Drivers allocate at the first use, which is no part of clmm's time. */
static clmm_status create_zeros(cl_mem *buffer, const rig *r, const mm_tensor *tensor)
{
    size_t bytes = (size_t)tensor->buffer_length * mm_type_bytes(tensor->type);
    cl_int code;
    *buffer = clCreateBuffer(r->context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    MM_TRY(checked("clCreateBuffer", code));
    const cl_short zero = 0;
    return checked("clEnqueueFillBuffer", clEnqueueFillBuffer(r->queue, *buffer, &zero, sizeof zero,
                                                              0, bytes, 0, NULL, NULL));
}

static clmm_status start_driver(rig *r)
{
    cl_int code;
    r->context = clCreateContext(NULL, 1, &r->device, NULL, NULL, &code);
    MM_TRY(checked("clCreateContext", code));
    r->queue = clCreateCommandQueue(r->context, r->device, 0, &code);
    MM_TRY(checked("clCreateCommandQueue", code));
    MM_TRY(create_zeros(&r->a, r, &r->problem.lhs));
    MM_TRY(create_zeros(&r->b, r, &r->problem.rhs));
    MM_TRY(create_zeros(&r->c, r, &r->problem.out));
    return checked("clFinish", clFinish(r->queue));
}

static clmm_status build_empty(rig *r)
{
    const char *source = "kernel void empty(void) {}";
    cl_int code;
    r->program = clCreateProgramWithSource(r->context, 1, &source, NULL, &code);
    MM_TRY(checked("clCreateProgramWithSource", code));
    MM_TRY(checked("clBuildProgram", clBuildProgram(r->program, 1, &r->device, "", NULL, NULL)));
    r->empty = clCreateKernel(r->program, "empty", &code);
    return checked("clCreateKernel", code);
}

/* ---- What is timed ---- */

typedef clmm_status action(const rig *r);

static clmm_status launch_empty(const rig *r)
{
    const size_t one = 1;
    return checked("clEnqueueNDRangeKernel",
                   clEnqueueNDRangeKernel(r->queue, r->empty, 1, NULL, &one, &one, 0, NULL, NULL));
}

static clmm_status multiply_to_depth(const rig *r, int64_t k)
{
    static const float narrow_one[2] = {1, 0}, narrow_zero[2];
    static const double wide_one[2] = {1, 0}, wide_zero[2];
    const shape *p = &r->product;
#define GEMM(call, alpha, beta)                                                                  \
    call(r->handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, p->m, p->n, k, alpha, r->a, 0, \
         p->m, r->b, 0, p->k, beta, r->c, 0, p->m, 0, NULL, NULL)
    switch (p->type) {
    case MM_F16:
        return GEMM(clmm_hgemm, 1, 0);
    case MM_F32:
        return GEMM(clmm_sgemm, 1, 0);
    case MM_F64:
        return GEMM(clmm_dgemm, 1, 0);
    case MM_C64:
        return GEMM(clmm_cgemm, narrow_one, narrow_zero);
    default:
        return GEMM(clmm_zgemm, wide_one, wide_zero);
    }
#undef GEMM
}

static clmm_status multiply(const rig *r)
{
    return multiply_to_depth(r, r->product.k);
}

/* No call is the same as the one before, so the library chooses anew each time. */
static clmm_status multiply_varying(const rig *r)
{
    static int64_t calls;
    return multiply_to_depth(r, mm_max(1, r->product.k - calls++ % 2));
}

/* ---- Timing ---- */

static clmm_status time_first_call(double *seconds, rig *r)
{
    double start = timing_now();
    MM_TRY(clmm_create_from_queue(r->queue, &r->handle));
    MM_TRY(multiply(r));
    MM_TRY(checked("clFinish", clFinish(r->queue)));
    *seconds = timing_now() - start;
    return CLMM_SUCCESS;
}

static clmm_status time_round(double *seconds, const rig *r, action *act, bool waits)
{
    int calls = waits ? 1 : TRAIN;
    double start = timing_now();
    for (int i = 0; i < calls; i++)
        MM_TRY(act(r));
    double returned = timing_now();
    MM_TRY(checked("clFinish", clFinish(r->queue)));
    *seconds = ((waits ? timing_now() : returned) - start) / calls;
    return CLMM_SUCCESS;
}

static int ascending(const void *one, const void *other)
{
    const double *a = one, *b = other;
    return (*a > *b) - (*a < *b);
}

/* The medians of the product and of the empty launch, which take turns. */
static clmm_status time_warm(double microseconds[2], const rig *r, action *product, bool waits)
{
    double times[2][MOST_ROUNDS], end = timing_now() + seconds_per_figure;
    int rounds = 0;
    for (; rounds < LEAST_ROUNDS || (rounds < MOST_ROUNDS && timing_now() < end); rounds++) {
        MM_TRY(time_round(&times[0][rounds], r, product, waits));
        MM_TRY(time_round(&times[1][rounds], r, launch_empty, waits));
    }
    for (int i = 0; i < 2; i++) {
        qsort(times[i], (size_t)rounds, sizeof **times, ascending);
        microseconds[i] = 1e6 * times[i][rounds / 2];
    }
    return CLMM_SUCCESS;
}

/* The process ends after this, and takes the rig with it. */
static clmm_status print_row(const shape *product, bool is_first)
{
    rig r = {.product = *product};
    double first = 0, host[2] = {0}, varying[2] = {0}, trip[2] = {0};
    MM_TRY(shape_problem(&r.problem, product));
    MM_TRY(find_device(&r.device, is_first));
    MM_TRY(start_driver(&r));
    MM_TRY(time_first_call(&first, &r));
    /* Only now, or it would start the compiler for the first call. */
    MM_TRY(build_empty(&r));
    MM_TRY(time_round(trip, &r, launch_empty, true));
    MM_TRY(time_warm(host, &r, multiply, false));
    MM_TRY(time_warm(varying, &r, multiply_varying, false));
    MM_TRY(time_warm(trip, &r, multiply, true));
    char sizes[64];
    snprintf(sizes, sizeof sizes, "%" PRId64 "x%" PRId64 "x%" PRId64, product->m, product->n,
             product->k);
    printf("%-5s %-17s %9.1f %9.2f %9.2f %9.2f %11.2f %9.2f\n", mm_type_name(product->type), sizes,
           1e3 * first, host[0], varying[0], host[1], trip[0], trip[1]);
    return CLMM_SUCCESS;
}

/* This process never starts OpenCL, so its children can. Returns the exit status. */
static int print_row_apart(const shape *product, bool is_first)
{
    pid_t child = fork();
    if (child == 0) {
        int exit_status = command_exit("latency", print_row(product, is_first));
        if (fflush(stdout) != 0) {
            fputs("clmm: cannot write the output\n", stderr);
            exit_status = EXIT_FAILURE;
        }
        _exit(exit_status);
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status))
        return WEXITSTATUS(status);
    fputs("clmm latency: a row's process crashed, or could not start\n", stderr);
    return EXIT_FAILURE;
}

/* `asked` has a type and sizes only where the options gave them. */
static int print_rows(const shape *asked)
{
    static const mm_type types[] = {MM_F16, MM_F32, MM_F64};
    static const int sides[] = {16, 128, 1024};
    int exit_status = EXIT_SUCCESS;
    for (int t = 0; t < (asked->type ? 1 : MM_COUNT(types)); t++) {
        for (int s = 0; s < (asked->m ? 1 : MM_COUNT(sides)) && !exit_status; s++) {
            shape product = *asked;
            product.type = asked->type ? asked->type : types[t];
            if (!asked->m)
                product.m = product.n = product.k = sides[s];
            exit_status = print_row_apart(&product, t + s == 0);
        }
    }
    return exit_status;
}

int command_latency(int argc, char **argv)
{
    shape asked = large_shape;
    asked.type = 0;
    asked.m = 0;
    const option options[] = {
        {"type", "X", mm_parse_type, &asked.type, "only this type (f16, f32 and f64)", false},
        {"shape", "MxNxK", parse_extents, &asked, "only these sizes (16, 128, 1024 cubed)", false},
        {0},
    };
    int exit_status = EXIT_SUCCESS;
    if (!options_parse(options, about, argc, argv, &exit_status))
        return exit_status;
    if (asked.type == MM_BF16 || asked.type >= MM_I8)
        return command_exit(argv[0],
                            mm_fail(CLMM_BAD_ARGUMENT, "--type is %s, which has no GEMM call",
                                    mm_type_name(asked.type)));
    return print_rows(&asked);
}
