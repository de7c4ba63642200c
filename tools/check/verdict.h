/* Judges of `o->out`. Each returns false after describing the first wrong element. */
#ifndef TOOLS_CHECK_VERDICT_H
#define TOOLS_CHECK_VERDICT_H

#include "tools/check/operands.h"

/* It has the values of `o->second`, which `source` gave. */
bool verdict_equal(const operands *o, const char *source, char why[MM_TEXT_SIZE]);

/* It is within about k roundings of `acc` on |A||B|, and one rounding of the output's type.
 * Integers are exact. The further error is a share of |A||B|. */
bool verdict_bounded(const operands *o, mm_type acc, double further_error, char why[MM_TEXT_SIZE]);

/* Times a random vector it is exactly right, which costs no more than reading the operands. For
 * NUMBERS_SIGNS and whole scalars. */
bool verdict_probed(const operands *o, dice *d, char why[MM_TEXT_SIZE]);

/* All around its elements is as it was. This overwrites `o->second`. */
bool verdict_contained(operands *o, char why[MM_TEXT_SIZE]);

#endif
