/* The combinations of choices that are known to be good somewhere. */
#ifndef MM_BLUEPRINT_PRESETS_H
#define MM_BLUEPRINT_PRESETS_H

#include "lib/blueprint/choices.h"

typedef struct {
    unsigned types; /* bit t: it is for inputs of mm_type t */
    bool (*suits)(const mm_device *device);
    mm_choices choices;
} mm_preset;

/* The better ones first. Ends with no types. */
extern const mm_preset mm_presets[];

#endif
