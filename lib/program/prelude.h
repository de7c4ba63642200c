/* The generated part of a program: a recipe's types and sizes, as macros. */
#ifndef MM_PROGRAM_PRELUDE_H
#define MM_PROGRAM_PRELUDE_H

#include "lib/blueprint/mma.h"
#include "lib/program/text.h"

void mm_prelude_add(mm_text *text, const mm_recipe *recipe);

#endif
