#include "lib/kernel/features/views.h"

#include "lib/kernel/tensor.h"

/* A sweep's blocks start at any element, and only a CPU loads vectors from any address. */
static bool has_source_vectors(const mm_problem *problem, const mm_recipe *recipe)
{
    const mm_view *source = &problem->source;
    int width =
        mm_writers[recipe->writer].stages_rows ? 16 / mm_type_bytes(source->type) : recipe->run;
    return source->col_stride == 1 &&
           (recipe->on_cpu ||
            (!mm_globals[recipe->global].choose_block && mm_is_aligned(source, problem->m, width)));
}

void mm_views_complete(mm_blueprint *blueprint)
{
    const mm_problem *problem = &blueprint->problem;
    mm_extras_recipe *extras = &blueprint->recipe.extras;
    extras->batch_axes = problem->batch_axes;
    extras->gated = problem->gate.bits > 0;
    extras->reduces = problem->gate.moduli > 0;
    if (problem->source.type && blueprint->splits == 1) {
        extras->source_type = (int)problem->source.type;
        extras->source_vectors = has_source_vectors(problem, &blueprint->recipe);
    }
}
