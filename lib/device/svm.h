/* Shared virtual memory came with OpenCL 2.0. Its one call that clmm makes is looked up at run
 * time, so that the library still loads with an ICD loader of version 1.2. */
#ifndef MM_DEVICE_SVM_H
#define MM_DEVICE_SVM_H

#include <clmm.h>
#include <stdbool.h>

bool mm_loader_has_svm(void);

/* clSetKernelArgSVMPointer, where both the device and the loader have it. */
cl_int mm_svm_set_argument(cl_kernel kernel, cl_uint index, const void *pointer);

#endif
