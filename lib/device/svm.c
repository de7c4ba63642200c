#include "lib/device/svm.h"
#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static cl_int(CL_API_CALL *set_argument)(cl_kernel, cl_uint, const void *);

static void look_up(void)
{
    void *symbol = dlsym(RTLD_DEFAULT, "clSetKernelArgSVMPointer");
    memcpy((void *)&set_argument, (const void *)&symbol, sizeof set_argument);
}

bool mm_loader_has_svm(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, look_up);
    return set_argument != NULL;
}

cl_int mm_svm_set_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    return set_argument(kernel, index, pointer);
}
