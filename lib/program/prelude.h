/* The generated part of a program: a recipe's types and sizes, as macros. */
#ifndef MM_PROGRAM_PRELUDE_H
#define MM_PROGRAM_PRELUDE_H

#include "lib/blueprint/mma.h"
#include "lib/program/text.h"

void mm_prelude_add(mm_text *text, const mm_recipe *recipe);

/* What the files of cl/mma read as MMA(NAME), here named PREFIX_NAME. */
void mm_prelude_add_instruction(mm_text *text, const char *prefix,
                                const mm_instruction *instruction);

#endif
