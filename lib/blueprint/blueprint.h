/* Choosing how to compute a problem on a device. Nothing here calls OpenCL. */
#ifndef MM_BLUEPRINT_BLUEPRINT_H
#define MM_BLUEPRINT_BLUEPRINT_H

#include "lib/blueprint/recipe.h"
#include "lib/device/device.h"
#include "lib/problem/problem.h"

/* Room for a refusal or a description. */
#define MM_TEXT_SIZE 512

/* Choices forced by a caller. Zero leaves a choice open. */
typedef struct {
    mm_recipe recipe;
} mm_choices;

typedef struct {
    mm_recipe recipe;
    mm_problem problem;
} mm_blueprint;

/* Reads text such as "tile=unit global=simple". NULL and "" force nothing. On a mistake it
 * returns false and says in `why` what is wrong. */
bool mm_choices_parse(mm_choices *choices, const char *text, char why[MM_TEXT_SIZE]);

/* m, n and batch are at least 1. `forced` may be NULL. If nothing can run, it returns false and
 * says why. */
bool mm_blueprint_choose(mm_blueprint *blueprint, const mm_problem *problem,
                         const mm_device *device, const mm_choices *forced, char why[MM_TEXT_SIZE]);

/* All choices, in the form that mm_choices_parse reads. */
void mm_blueprint_describe(char text[MM_TEXT_SIZE], const mm_blueprint *blueprint);

/* Types and variants in a few words, for the log. */
void mm_recipe_describe(char text[MM_TEXT_SIZE], const mm_recipe *recipe);

/* The tile alone, as in "unit 6x16" or "accelerated nvidia_m16n8k8_f64". */
void mm_recipe_describe_tile(char text[MM_TEXT_SIZE], const mm_recipe *recipe);

#endif
