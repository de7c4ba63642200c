#include "lib/device/svm.h"
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

enum { SVM_CAPABILITIES = 0x1053 };

static cl_int(CL_API_CALL *set_argument)(cl_kernel, cl_uint, const void *);

static void look_up(void)
{
    void *symbol = dlsym(RTLD_DEFAULT, "clSetKernelArgSVMPointer");
    memcpy((void *)&set_argument, (const void *)&symbol, sizeof set_argument);
}

bool mm_svm_is_offered(cl_device_id id)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, look_up);
    cl_bitfield kinds = 0;
    return set_argument &&
           clGetDeviceInfo(id, SVM_CAPABILITIES, sizeof kinds, &kinds, NULL) == CL_SUCCESS &&
           kinds != 0;
}

cl_int mm_svm_set_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return set_argument(kernel, index, pointer);
}
