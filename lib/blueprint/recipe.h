/* A recipe is all that is fixed when a program is built: types, variants and block sizes. */
#ifndef MM_BLUEPRINT_RECIPE_H
#define MM_BLUEPRINT_RECIPE_H

#include "lib/base/type.h"

/* Every member is an int, so that recipes have no padding and compare and hash as bytes. */
typedef struct {
    int tile;
} mm_recipe;

#endif
