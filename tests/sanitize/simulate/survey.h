/* There are too many scenarios to simulate each time, and many differ only in what the host does.
 * So they are planned first, with nothing built, to see which bring new kernel code. */
#ifndef TESTS_SANITIZE_SIMULATE_SURVEY_H
#define TESTS_SANITIZE_SIMULATE_SURVEY_H

#include "tools/check/plans/scenario.h"
#include <clmm.h>

/* Of a step that is simulated in any case. */
void survey_note(const mm_recipe *recipe);

/* Whether it has what none surveyed before had: a file under a global variant on its kind of
 * device, or a mixture of features. */
bool survey_finds_news(const scenario *s, clmm_handle handle);

#endif
