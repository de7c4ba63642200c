/* clmm: matrix multiplication, level-3 BLAS and linear solvers on any OpenCL device.
 *
 *     clmm_handle handle;
 *     if (clmm_create(&handle) != CLMM_SUCCESS ||
 *         clmm_dgemm_host(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, m, n, k,
 *                         1.0, a, m, b, k, 0.0, c, m) != CLMM_SUCCESS)
 *         fprintf(stderr, "%s\n", clmm_last_error());
 *     clmm_destroy(handle);
 *
 * Most programs need only the first few of these parts:
 *
 *     1 Statuses               5 Matrices that stay on the device     9 Quantizing
 *     2 Handles                6 Batches                             10 Fragments
 *     3 GEMM on host arrays    7 Settings                            11 Version
 *     4 GEMM on buffers        8 Plans
 *
 * clmm_routines.h, which this includes, has the rest of level-3 BLAS and the solvers.
 *
 * Every function may be called from any thread. Sizes, offsets, leading dimensions and strides
 * count elements. A call that fails leaves `*event` as it was. It leaves its outputs unchanged too,
 * unless the driver fails midway through a call of several launches or a call on host arrays. A
 * call that fails to create a handle or a plan stores NULL.
 *
 * OpenCL drivers do not survive fork: once a process has used clmm or OpenCL, calls in its children
 * give CLMM_UNSUPPORTED, and destroying does nothing there. */
#ifndef CLMM_H
#define CLMM_H

/* Any version of OpenCL serves. If you chose none, this avoids the notice that its headers print,
 * and leaves the macro undefined. */
#ifdef CL_TARGET_OPENCL_VERSION
#include <CL/cl.h>
#else
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#undef CL_TARGET_OPENCL_VERSION
#endif
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- 1. Statuses ---- */

/* Later versions may add failures, so compare with CLMM_SUCCESS. */
typedef enum {
    CLMM_SUCCESS = 0,
    CLMM_BAD_ARGUMENT = 1,
    CLMM_UNSUPPORTED = 2, /* valid, but not on this device or in this version */
    CLMM_NO_DEVICE = 3,
    CLMM_OUT_OF_MEMORY = 4,
    CLMM_BUILD_FAILED = 5,
    CLMM_OPENCL_FAILED = 6
} clmm_status;

/* A few words, such as "bad argument". Never NULL. */
const char *clmm_status_string(clmm_status status);

/* This thread's last failure, as a sentence. It stays valid until this thread's next failure. */
const char *clmm_last_error(void);

/* The OpenCL code behind this thread's last failure, or CL_SUCCESS if OpenCL had no part in it. */
cl_int clmm_last_opencl_error(void);

/* ---- 2. Handles: a device, and a queue of work for it ---- */

typedef struct clmm_handle_s *clmm_handle;

/* On the device that CLMM_DEVICE names, or else the best one; the ranks of an MPI job share out a
 * machine's GPUs (docs/blas.md). Handles that exist at the same time on one device share a
 * context, and each has an in-order queue of its own. */
clmm_status clmm_create(clmm_handle *handle);

/* On the device that `selector` names: "gpu", "cpu", an index or part of a name. NULL and ""
 * choose as clmm_create does, and "ref" is plain C for the calls on host arrays.
 * CLMM_DEVICE plays no part. */
clmm_status clmm_create_on(const char *selector, clmm_handle *handle);

/* On the caller's queue, which the handle retains together with its context. */
clmm_status clmm_create_from_queue(cl_command_queue queue, clmm_handle *handle);

/* Work in flight still completes. NULL does nothing. */
void clmm_destroy(clmm_handle handle);

/* Returns the handle's queue without retaining it; NULL for "ref". */
cl_command_queue clmm_get_queue(clmm_handle handle);

/* Waits for everything in the handle's queue. It also reports a bad list entry or pivot that a
 * kernel found since the last call that waited. */
clmm_status clmm_finish(clmm_handle handle);

/* Counts the devices of all platforms and stores the first `capacity`, in the order of
 * `clmm devices`. `devices` may be NULL when `capacity` is 0. With no device at all, the count is 0
 * and the status CLMM_NO_DEVICE. */
clmm_status clmm_list_devices(cl_uint capacity, cl_device_id *devices, cl_uint *count);

/* ---- 3. GEMM on host arrays, as in CBLAS: C = alpha op(A) op(B) + beta C (docs/interface.md) ----
 *
 * op(A) is m x k, op(B) is k x n and C is m x n. With beta = 0, C is not read. With alpha = 0 or
 * k = 0, A and B are not read and may be NULL.
 *
 * The calls return when C is ready. The matrices may be larger than the device's memory. If the
 * device fails midway, C may be partly written. */

/* Values as in CBLAS. */
typedef enum { CLMM_ROW_MAJOR = 101, CLMM_COL_MAJOR = 102 } clmm_layout;
typedef enum { CLMM_NO_TRANS = 111, CLMM_TRANS = 112, CLMM_CONJ_TRANS = 113 } clmm_transpose;

clmm_status clmm_sgemm_host(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                            clmm_transpose trans_b, int64_t m, int64_t n, int64_t k, float alpha,
                            const float *a, int64_t lda, const float *b, int64_t ldb, float beta,
                            float *c, int64_t ldc);

clmm_status clmm_dgemm_host(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                            clmm_transpose trans_b, int64_t m, int64_t n, int64_t k, double alpha,
                            const double *a, int64_t lda, const double *b, int64_t ldb, double beta,
                            double *c, int64_t ldc);

/* Each element, and alpha and beta, is two floats: the real part, then the imaginary part. */
clmm_status clmm_cgemm_host(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                            clmm_transpose trans_b, int64_t m, int64_t n, int64_t k,
                            const void *alpha, const void *a, int64_t lda, const void *b,
                            int64_t ldb, const void *beta, void *c, int64_t ldc);

/* The same with two doubles. */
clmm_status clmm_zgemm_host(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                            clmm_transpose trans_b, int64_t m, int64_t n, int64_t k,
                            const void *alpha, const void *a, int64_t lda, const void *b,
                            int64_t ldb, const void *beta, void *c, int64_t ldc);

/* Pinned host memory, which any handle of this one's context transfers at the full speed of the
 * bus. It may outlive those handles. Freeing NULL does nothing. */
clmm_status clmm_allocate_pinned(clmm_handle handle, size_t bytes, void **pointer);
clmm_status clmm_free_pinned(void *pointer);

/* ---- 4. GEMM on buffers of the handle's context ----
 *
 * The same product, but the calls enqueue it after the events of `wait_list`, and return. `event`
 * may be NULL; otherwise it gets one that completes with C, and that the caller releases. */

clmm_status clmm_sgemm(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                       clmm_transpose trans_b, int64_t m, int64_t n, int64_t k, float alpha,
                       cl_mem a, int64_t a_offset, int64_t lda, cl_mem b, int64_t b_offset,
                       int64_t ldb, float beta, cl_mem c, int64_t c_offset, int64_t ldc,
                       cl_uint wait_count, const cl_event *wait_list, cl_event *event);

clmm_status clmm_dgemm(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                       clmm_transpose trans_b, int64_t m, int64_t n, int64_t k, double alpha,
                       cl_mem a, int64_t a_offset, int64_t lda, cl_mem b, int64_t b_offset,
                       int64_t ldb, double beta, cl_mem c, int64_t c_offset, int64_t ldc,
                       cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/* alpha and beta point to two floats: the real part, then the imaginary part. */
clmm_status clmm_cgemm(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                       clmm_transpose trans_b, int64_t m, int64_t n, int64_t k, const void *alpha,
                       cl_mem a, int64_t a_offset, int64_t lda, cl_mem b, int64_t b_offset,
                       int64_t ldb, const void *beta, cl_mem c, int64_t c_offset, int64_t ldc,
                       cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/* alpha and beta point to two doubles. */
clmm_status clmm_zgemm(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                       clmm_transpose trans_b, int64_t m, int64_t n, int64_t k, const void *alpha,
                       cl_mem a, int64_t a_offset, int64_t lda, cl_mem b, int64_t b_offset,
                       int64_t ldb, const void *beta, cl_mem c, int64_t c_offset, int64_t ldc,
                       cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/* A, B and C hold IEEE half floats; the sums are kept in float. */
clmm_status clmm_hgemm(clmm_handle handle, clmm_layout layout, clmm_transpose trans_a,
                       clmm_transpose trans_b, int64_t m, int64_t n, int64_t k, float alpha,
                       cl_mem a, int64_t a_offset, int64_t lda, cl_mem b, int64_t b_offset,
                       int64_t ldb, float beta, cl_mem c, int64_t c_offset, int64_t ldc,
                       cl_uint wait_count, const cl_event *wait_list, cl_event *event);

/* ---- 5. Matrices that stay on the device, with no OpenCL call of your own ---- */

/* The types of elements. */
typedef enum {
    CLMM_F16 = 1,
    CLMM_BF16 = 2,
    CLMM_F32 = 3,
    CLMM_F64 = 4,
    CLMM_C64 = 5,  /* two floats */
    CLMM_C128 = 6, /* two doubles */
    CLMM_I8 = 7,
    CLMM_E4M3 = 8, /* OCP's 8-bit float with NaN but no infinity; at most 448 */
    CLMM_E5M2 = 9, /* OCP's 8-bit float with both; at most 57344 */
    CLMM_I32 = 10,
    CLMM_TF32 = 11, /* for fragments only: a float of which 10 fraction bits count */
    CLMM_E2M1 = 12, /* OCP's 4-bit float: two to a byte, the first in the low half */
    CLMM_UE8M0 = 13 /* a scale: 2^(code - 127), or NaN for 255 */
} clmm_type;

/* Structs hold enums, so this refuses an option such as -fshort-enums. */
typedef char clmm_enums_must_have_32_bits[sizeof(clmm_type) == sizeof(int32_t) ? 1 : -1];

/* An ordinary buffer of the handle's context. Keep a handle on that context for as long as you use
 * the buffer. The buffer may be freed after the last handle is gone, or with work in flight, which
 * still completes. Freeing NULL does nothing. */
clmm_status clmm_allocate(clmm_handle handle, size_t bytes, cl_mem *buffer);
clmm_status clmm_free(cl_mem buffer);

/* Each copies a column-major block after the handle's earlier work, and returns when that is done.
 * For a row-major block, exchange `rows` and `cols`. A diagonal is 1 x n, with ld + 1. Move e2m1
 * as bytes of CLMM_I8. */
clmm_status clmm_upload(clmm_handle handle, clmm_type type, int64_t rows, int64_t cols,
                        const void *host, int64_t host_ld, cl_mem buffer, int64_t offset,
                        int64_t ld);
clmm_status clmm_download(clmm_handle handle, clmm_type type, int64_t rows, int64_t cols,
                          cl_mem buffer, int64_t offset, int64_t ld, void *host, int64_t host_ld);

/* ---- 6. Batches ----
 *
 * `batch` products, whose matrices lie a stride apart. With a stride of 0, all share one A or B. */

clmm_status clmm_sgemm_strided_batched(clmm_handle handle, clmm_layout layout,
                                       clmm_transpose trans_a, clmm_transpose trans_b, int64_t m,
                                       int64_t n, int64_t k, float alpha, cl_mem a,
                                       int64_t a_offset, int64_t lda, int64_t stride_a, cl_mem b,
                                       int64_t b_offset, int64_t ldb, int64_t stride_b, float beta,
                                       cl_mem c, int64_t c_offset, int64_t ldc, int64_t stride_c,
                                       int64_t batch, cl_uint wait_count, const cl_event *wait_list,
                                       cl_event *event);

clmm_status clmm_dgemm_strided_batched(clmm_handle handle, clmm_layout layout,
                                       clmm_transpose trans_a, clmm_transpose trans_b, int64_t m,
                                       int64_t n, int64_t k, double alpha, cl_mem a,
                                       int64_t a_offset, int64_t lda, int64_t stride_a, cl_mem b,
                                       int64_t b_offset, int64_t ldb, int64_t stride_b, double beta,
                                       cl_mem c, int64_t c_offset, int64_t ldc, int64_t stride_c,
                                       int64_t batch, cl_uint wait_count, const cl_event *wait_list,
                                       cl_event *event);

clmm_status clmm_cgemm_strided_batched(clmm_handle handle, clmm_layout layout,
                                       clmm_transpose trans_a, clmm_transpose trans_b, int64_t m,
                                       int64_t n, int64_t k, const void *alpha, cl_mem a,
                                       int64_t a_offset, int64_t lda, int64_t stride_a, cl_mem b,
                                       int64_t b_offset, int64_t ldb, int64_t stride_b,
                                       const void *beta, cl_mem c, int64_t c_offset, int64_t ldc,
                                       int64_t stride_c, int64_t batch, cl_uint wait_count,
                                       const cl_event *wait_list, cl_event *event);

clmm_status clmm_zgemm_strided_batched(clmm_handle handle, clmm_layout layout,
                                       clmm_transpose trans_a, clmm_transpose trans_b, int64_t m,
                                       int64_t n, int64_t k, const void *alpha, cl_mem a,
                                       int64_t a_offset, int64_t lda, int64_t stride_a, cl_mem b,
                                       int64_t b_offset, int64_t ldb, int64_t stride_b,
                                       const void *beta, cl_mem c, int64_t c_offset, int64_t ldc,
                                       int64_t stride_c, int64_t batch, cl_uint wait_count,
                                       const cl_event *wait_list, cl_event *event);

clmm_status clmm_hgemm_strided_batched(clmm_handle handle, clmm_layout layout,
                                       clmm_transpose trans_a, clmm_transpose trans_b, int64_t m,
                                       int64_t n, int64_t k, float alpha, cl_mem a,
                                       int64_t a_offset, int64_t lda, int64_t stride_a, cl_mem b,
                                       int64_t b_offset, int64_t ldb, int64_t stride_b, float beta,
                                       cl_mem c, int64_t c_offset, int64_t ldc, int64_t stride_c,
                                       int64_t batch, cl_uint wait_count, const cl_event *wait_list,
                                       cl_event *event);

/* ---- 7. Settings ---- */

/* Bounds the handle's workspace: the device memory that it keeps for copies, split-K partial sums
 * and the Ozaki scheme. 0 means the default. That is 256 MiB, but the Ozaki scheme and the routines
 * of clmm_routines.h may take a sixteenth of the device's memory if that is more. Under a lower
 * limit a call goes in more passes or by another kernel, which may round differently
 * (docs/guarantees.md). Work in flight keeps the memory that it has.
 *
 * Calls that use this memory run in the order in which they were made, on an out-of-order queue
 * too. Use two handles for calls of which the later must be able to finish first. */
clmm_status clmm_set_scratch_limit(clmm_handle handle, int64_t bytes);

/* The Ozaki scheme computes f64, f32 and complex products from int8 products on the tensor cores.
 * It does so for each block of C that the device proves to be within the usual error bound, and the
 * ordinary kernel computes the other blocks (docs/ozaki.md). */
typedef enum {
    CLMM_OZAKI_AUTO = 0, /* where it is faster; the default */
    CLMM_OZAKI_OFF = 1,
    CLMM_OZAKI_ALWAYS = 2 /* at any size, wherever it can run; the proof is still needed */
} clmm_ozaki;

/* Sets the mode of the handle's later calls, in place of CLMM_OZAKI. */
clmm_status clmm_set_ozaki(clmm_handle handle, clmm_ozaki mode);

/* Bounds the device memory in which the handle keeps parts of host arrays, in place of
 * CLMM_MEMORY_LIMIT. 0 goes back to that, or else to half of the device's memory. Under another
 * limit, results may round differently. */
clmm_status clmm_set_memory_limit(clmm_handle handle, int64_t bytes);

/* Switches the log on stderr on or off for the whole process, in place of CLMM_LOG. */
void clmm_set_log(int enabled);

/* Names the folder for compiled programs for the whole process, in place of CLMM_CACHE_DIR. It is
 * made when first needed, and one that cannot be written costs only time. "none" keeps nothing.
 * NULL goes back to CLMM_CACHE_DIR, or else $XDG_CACHE_HOME/clmm, or else ~/.cache/clmm. */
clmm_status clmm_set_cache_dir(const char *path);

/* Names the files of `clmm tune` that are read, in place of CLMM_TUNING: a list with colons
 * between, in which earlier files win. "none" reads nothing, "" reads the user's file and then the
 * site's, and NULL goes back to CLMM_TUNING. The files are read when the first handle on a context
 * and device is created, so call this first. A mistake in a file fails that creation. */
clmm_status clmm_set_tuning(const char *files);

/* ---- 8. Plans: any supported types and strides ----
 *
 * Describe a clmm_product in clmm_tensors, and create its plan once. Then run it as often as you
 * like, with a clmm_run whose clmm_operands say where the tensors are.
 *
 * Each struct begins with its own size: set `size` to sizeof the struct and zero the rest before
 * filling it in. Zero always means the default. Later versions add members at the end. */

/* The last two axes are a matrix's rows and columns; the axes before them are the batch's. Ranks
 * may differ, and are aligned at the end. A batch axis has the output's extent, or 1 to share its
 * matrices (docs/plans.md). */
typedef struct clmm_tensor {
    size_t size;
    clmm_type type;
    int32_t rank;           /* at most 8; at least 2 for A, B and the output */
    const int64_t *shape;   /* `rank` extents */
    const int64_t *strides; /* `rank` strides, none negative; NULL packs, last axis fastest */
    int64_t conjugate;      /* 1 reads A or B as its complex conjugate */
    /* Factors of A's or B's elements, in f32, f16 or ue8m0 (docs/plans.md). They have this
     * tensor's axes, with one along k for each block; an extent of 1 shares them along any axis. */
    const struct clmm_tensor *scales;
    int64_t scale_block; /* values of k in each block but the last; 0 is all of them */
} clmm_tensor;

/* What only some plans need. These are defined after the calls. */
struct clmm_functions;
struct clmm_list;

/* What a plan may do with f32 inputs where that is faster (docs/guarantees.md). */
typedef enum {
    CLMM_PRECISION_FULL = 0,
    CLMM_PRECISION_TF32 = 1, /* keep only 10 bits of each input's fraction */
    CLMM_PRECISION_SPLIT = 2 /* take three products of f16, as accurate as f32 on ordinary data */
} clmm_precision;

/* A is m x k, B is k x n and C is m x n. A and B have one type, unless one is quantized
 * (docs/plans.md). For real inputs C is f16, bf16, f32 or f64, and for i8 it may be i32 too;
 * for complex inputs it is c64 or c128. */
typedef struct clmm_product {
    size_t size;
    const clmm_tensor *a, *b, *c;
    const char *variants; /* forces choices, as clmm_plan_describe prints them; not a stable text */
    const struct clmm_functions *functions;
    /* Receives the result in place of C, which may then be NULL, have another type and any rank
     * from 0, and have extent 1 or stride 0 along any axis, as a bias does. */
    const clmm_tensor *d;
    /* 1: each run brings a list of products (docs/plans.md). The tensors have rank 2, and give the
     * types, the layouts, and the largest or the only sizes. */
    int32_t listed;
    clmm_precision precision;
} clmm_product;

typedef enum {
    CLMM_MEMORY_BUFFER = 0,
    CLMM_MEMORY_SVM = 1 /* shared virtual memory, on a device that has it */
} clmm_memory;

/* Where a tensor's first element is. */
typedef struct clmm_operand {
    size_t size;
    clmm_memory kind;
    cl_mem buffer;
    int64_t offset;
    const struct clmm_operand *scales; /* only if the tensor has them */
    /* For CLMM_MEMORY_SVM, in place of the buffer: any address in an allocation of the handle's
     * context, and how much from there on may be touched. The offset counts from the address. */
    void *pointer;
    size_t bytes;
} clmm_operand;

/* One run of a plan. The scalars have the type of the sums: the inputs' own for f64, c64 and c128,
 * int32_t for an output of i32, whose arithmetic wraps modulo 2^32, and otherwise float. */
typedef struct clmm_run {
    size_t size;
    const clmm_operand *a, *b, *c;
    const void *alpha; /* NULL means 1 */
    const void *beta;  /* NULL means 0 */
    cl_uint wait_count;
    const cl_event *wait_list;
    cl_event *event;
    /* Each of the rest is NULL unless the plan takes it. */
    const clmm_operand *const *buffers; /* for its functions; their offsets count bytes */
    const void *constants;              /* likewise; read before the call returns */
    const clmm_operand *d;              /* it may be the very elements of c */
    const struct clmm_list *list;
} clmm_run;

typedef struct clmm_plan_s *clmm_plan;

/* Checks the product, chooses its kernel and compiles it. Nothing that `product` points to is
 * needed afterwards, and the plan may outlive the handle. */
clmm_status clmm_plan_create(clmm_handle handle, const clmm_product *product, clmm_plan *plan);

/* Enqueues C, or D, = alpha A B + beta C. `handle` is any on the plan's context and device. */
clmm_status clmm_plan_run(clmm_handle handle, clmm_plan plan, const clmm_run *run);

/* What the plan chose for well-aligned operands and beta = 0, as one line that the plan owns. If
 * that takes several launches, the line ends with "# steps:" and a list of them. */
const char *clmm_plan_describe(clmm_plan plan);

/* Work in flight still completes. NULL does nothing. */
void clmm_plan_destroy(clmm_plan plan);

/* Your own OpenCL C for reading A and B (prologues) and for writing the output (an epilogue); see
 * docs/plans.md. Each is
 *
 *     clmm_scalar name(clmm_scalar value, const clmm_element *at)
 *
 * where clmm_scalar is the type of alpha, and returns what is to stand for one element's value. */
typedef struct clmm_functions {
    size_t size;
    const char *source;
    const char *read_a, *read_b, *write; /* names in the source; NULL where there is none */
    int32_t computed_a, computed_b;      /* 1: the input has no memory, and its function gets 0 */
    int32_t buffer_count;                /* that each run brings for the functions: at most 4 */
    int32_t constants_bytes;             /* likewise: at most 64 */
} clmm_functions;

/* A signed integer for each entry of a list, as in a member of your own records. It stands for
 * (integer - base) * scale. */
typedef struct clmm_field {
    size_t size;
    const void *host;    /* read before the call returns; or else */
    cl_mem buffer;       /* read in the queue's order */
    int64_t byte_offset; /* of the first entry's integer, from either */
    int64_t byte_stride; /* by default the integers are packed */
    int64_t bits;        /* 32, or by default 64 */
    int64_t base;        /* 1 for Fortran's indices */
    int64_t scale;       /* by default 1; a block's length turns block numbers into offsets */
} clmm_field;

/* `count` products. Those with the same C are summed in this order, and beta is applied once. */
typedef struct clmm_list {
    size_t size;
    int64_t count;
    const clmm_field *a, *b, *c; /* offsets, which add to the operands' own */
    const clmm_field *m, *n, *k; /* at most the plan's; NULL means the plan's */
    /* NULL means the plan's if its tensor has gaps, and otherwise that each entry is packed. */
    const clmm_field *lda, *ldb, *ldc;
    int64_t adjacent; /* 1 promises that entries with the same C follow one another */
    int64_t skip_bad; /* 1 skips the bad entries of a list on the device, with no error */
} clmm_list;

/* ---- 9. Quantizing on the host (docs/plans.md) ----
 *
 * `tensor` is of i8, e4m3, e5m2 or e2m1. Its strides place both the `codes` and the `values`, and
 * `scales` may be NULL if it has none. Nothing between the elements is touched. */

/* Chooses each scale for the values that share it, and rounds those to the nearest codes. */
clmm_status clmm_quantize(const clmm_tensor *tensor, void *codes, void *scales,
                          const float *values);

/* Gives each value as its code times its scale. */
clmm_status clmm_dequantize(const clmm_tensor *tensor, float *values, const void *codes,
                            const void *scales);

/* ---- 10. Fragments: tensor cores (matrix units) in your own kernels (docs/kernels.md) ---- */

/* One instruction of a sub-group (a warp or wavefront, whose work-items are its lanes): C += A B,
 * where A is m x k and B is k x n. */
typedef struct clmm_mma {
    size_t size;
    const char *prefix; /* of its names: "qk" gives qk_execute and QK_M */
    clmm_type a, b, c;  /* b is a by default, and c the type in which those are summed */
    int32_t m, n, k;    /* each that is 0 is left to the device */
    int32_t lanes;      /* likewise; all definitions of a kernel get the same */
    int32_t native;     /* 1 refuses emulation */
    clmm_type scales;   /* CLMM_UE8M0 or CLMM_E4M3 adds execute_scaled, for floats of 8 or 4 bits */
    int32_t scales_count; /* along k: 1, 2 or 4; by default one per 32 (ue8m0) or 16 (e4m3) */
} clmm_mma;

/* How many combinations of types, shape and lanes the handle's device supports. */
clmm_status clmm_count_mma(clmm_handle handle, int32_t *count);

/* Fills in one of them. The caller sets only `mma->size`. `native` becomes 1 if the device has the
 * instruction and it passes its self-test, and 0 if it is emulated. */
clmm_status clmm_get_mma(clmm_handle handle, int32_t index, clmm_mma *mma);

typedef struct clmm_fragments_request {
    size_t size;
    const clmm_mma *const *definitions;
    int64_t count;       /* from 1 to 16 */
    const char *emulate; /* a target such as "gfx942": its choices and layouts, emulated */
} clmm_fragments_request;

typedef struct clmm_fragments_s *clmm_fragments;

/* Chooses an instruction for each definition, as many of them native as can be, and writes their
 * OpenCL C. Nothing that `request` points to is needed afterwards, nor is the handle. */
clmm_status clmm_fragments_create(clmm_handle handle, const clmm_fragments_request *request,
                                  clmm_fragments *fragments);

/* The text to put before your own source, and the options to build both with. `fragments` owns
 * them. The compiler counts your lines from 1. */
const char *clmm_fragments_source(clmm_fragments fragments);
const char *clmm_fragments_options(clmm_fragments fragments);

/* The request's definition of this index, with what was chosen in place of every default and with
 * `native` as it turned out. NULL if there is none. */
const clmm_mma *clmm_fragments_definition(clmm_fragments fragments, int32_t index);

/* NULL does nothing. */
void clmm_fragments_destroy(clmm_fragments fragments);

/* ---- 11. Version ----
 *
 * A program that was built with one version runs with any later one of the same major number. */

#define CLMM_VERSION_MAJOR 1
#define CLMM_VERSION_MINOR 1
#define CLMM_VERSION_PATCH 0
#define CLMM_VERSION (CLMM_VERSION_MAJOR * 10000 + CLMM_VERSION_MINOR * 100 + CLMM_VERSION_PATCH)

/* CLMM_VERSION of the library that is running. */
int clmm_version(void);

#ifdef __cplusplus
}
#endif

#include <clmm_routines.h>

#endif
