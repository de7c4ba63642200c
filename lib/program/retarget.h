/* NVIDIA's driver compiles for sm_90 whatever it is asked, but its "binary" is PTX text, and it
 * accepts that text back for sm_90a. None of this is documented. */
#ifndef MM_PROGRAM_RETARGET_H
#define MM_PROGRAM_RETARGET_H

#include <clmm.h>

/* Part of the disk cache's key. Raise it when mm_retarget gives other text. */
#define MM_RETARGET_VERSION 1

/* The PTX for sm_90a, with the lines that cl/base/sm90a.cl marks switched on or off, and its
 * registers bounded so that `residents` work-groups share a compute unit. The caller frees it.
 * A build fails if `ptx` is not what the driver is known to give. */
clmm_status mm_retarget(char **patched, const char *ptx, int residents);

#endif
