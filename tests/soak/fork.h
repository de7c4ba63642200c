/* Forks at a moment when other threads may hold any of the library's locks. */
#ifndef TESTS_SOAK_FORK_H
#define TESTS_SOAK_FORK_H

#include <clmm.h>
#include <stdbool.h>

/* Whether a child's calls on its parent's handle gave errors, and none hung. */
bool fork_is_refused(clmm_handle handle);

#endif
