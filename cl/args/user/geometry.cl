/* The tensors as the caller described them, which a plan keeps in a buffer for its functions. This
 * file is both C and OpenCL C; clmm_index has 64 bits. */

/* D is the output, and so the same as C unless the product has a separate one. */
enum { CLMM_TENSOR_A, CLMM_TENSOR_B, CLMM_TENSOR_C, CLMM_TENSOR_D, CLMM_TENSORS };
enum { CLMM_GEOMETRY_AXES = 8 };

typedef struct {
    clmm_index rank, length;
    clmm_index is_broadcast; /* it has fewer matrices than the output */
    clmm_index shape[CLMM_GEOMETRY_AXES], strides[CLMM_GEOMETRY_AXES];
    clmm_index periods[CLMM_GEOMETRY_AXES]; /* members of the batch to one step of a batch axis */
} clmm_geometry;
