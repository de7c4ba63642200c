/* The ways to compute a call that is checked and has m, n and k above 0. Each rescues what it
 * leaves undone. */
#ifndef MM_HOST_ROUTES_H
#define MM_HOST_ROUTES_H

#include "lib/host/call.h"

/* On ref/. */
clmm_status mm_route_ref(const mm_host_call *call);

/* On the arrays where they lie, if the device can. That is to be settled first. */
clmm_status mm_settle_sharing(clmm_handle handle);
bool mm_suits_in_place(clmm_handle handle, const mm_host_call *call);
clmm_status mm_route_in_place(clmm_handle handle, const mm_host_call *call);

/* On copies in the device's memory. */
clmm_status mm_route_staged(clmm_handle handle, const mm_host_call *call);

/* Has `compute` write products with beta = 0 into spare memory, a panel at a time, and adds them to
 * C. So C is whole wherever `compute` fails. */
typedef clmm_status mm_computer(clmm_handle handle, const mm_host_call *call);
clmm_status mm_route_aside(mm_computer *compute, clmm_handle handle, const mm_host_call *call);

#endif
