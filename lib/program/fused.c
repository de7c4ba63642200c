/* The user's source comes first, so nothing of ours can disturb it. The other way round, its macros
 * are taken back after it, and what it declares under one of our names is given another. */
#include "lib/program/fused.h"

#include "lib/base/arithmetic.h"
#include "lib/blueprint/features/fusion.h"
#include "lib/blueprint/features/quantized.h"
#include "lib/program/functions.h"
#include "lib/program/names.h"

#include <stdlib.h>
#include <string.h>

/* How the names begin that our macros declare, which no scan finds. */
static const char *const pasted[] = {"lhs_",  "rhs_", "out_",  "mma_",  "MMA_",    "f16_",
                                     "bf16_", "i8_",  "e4m3_", "e5m2_", "run_step"};

static bool collides(mm_name name, const mm_names *theirs, const mm_names *ours)
{
    bool is_ours = mm_name_set_has(&ours->declared, name);
    for (int i = 0; i < MM_COUNT(pasted); i++)
        is_ours |= strncmp(name.start, pasted[i], strlen(pasted[i])) == 0;
    return is_ours && !mm_name_set_has(&theirs->macros, name);
}

/* A compiler's own macros may be among those that the user redefines. */
static void open_fence(mm_text *text, const mm_names *theirs, const mm_names *ours)
{
    for (size_t i = 0; i < theirs->macros.count; i++) {
        mm_name name = theirs->macros.items[i];
        mm_text_add(text, "#pragma push_macro(\"%.*s\")\n", name.length, name.start);
    }
    for (size_t i = 0; i < theirs->declared.count; i++) {
        mm_name name = theirs->declared.items[i];
        if (collides(name, theirs, ours))
            mm_text_add(text, "#define %.*s clmm_user_%.*s\n", name.length, name.start, name.length,
                        name.start);
    }
}

static void close_fence(mm_text *text, const mm_names *theirs, const mm_names *ours)
{
    for (size_t i = 0; i < theirs->macros.count; i++) {
        mm_name name = theirs->macros.items[i];
        mm_text_add(text, "#undef %.*s\n#pragma pop_macro(\"%.*s\")\n", name.length, name.start,
                    name.length, name.start);
    }
    for (size_t i = 0; i < theirs->declared.count; i++) {
        mm_name name = theirs->declared.items[i];
        if (collides(name, theirs, ours))
            mm_text_add(text, "#undef %.*s\n", name.length, name.start);
    }
    mm_text_add(text, "#pragma OPENCL FP_CONTRACT ON\n");
}

static void add_interface(mm_text *text, const mm_recipe *recipe)
{
    static const char *const scalars[MM_TYPE_END] = {[MM_F32] = "float",
                                                     [MM_F64] = "double",
                                                     [MM_C64] = "float2",
                                                     [MM_C128] = "double2",
                                                     [MM_I32] = "int"};
    mm_text_add_file(text, "mma/base.cl");
    mm_text_add(text, "\ntypedef %s clmm_scalar;\ntypedef long clmm_index;\n",
                scalars[mm_recipe_scalar_type(recipe)]);
    mm_text_add_file(text, "args/user/geometry.cl");
    mm_text_add_file(text, "args/user/element.cl");
}

static void add_theirs(mm_text *text, const mm_functions *functions)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const char *source = functions->source;
    if (strncmp(source, byte_order_mark, strlen(byte_order_mark)) == 0)
        source += strlen(byte_order_mark);
    mm_text_add(text, "#line 1 \"source\"\n%s\n\n", source);
    for (int i = 0; i < MM_FUNCTIONS; i++)
        if (*functions->names[i])
            mm_text_add(text, "#line 1 \"functions->%s\"\nCLMM_ADOPT(clmm_%s, %s)\n",
                        mm_function_role(i), mm_function_role(i), functions->names[i]);
}

char *mm_fused_source(const mm_recipe *recipe, char *ours)
{
    if (!ours)
        return NULL;
    const mm_functions *functions = mm_functions_at(recipe->extras.user.text);
    mm_names their_names = mm_names_of(functions->source), our_names = mm_names_of(ours);
    mm_text text = {.failed = their_names.failed || our_names.failed};
    add_interface(&text, recipe);
    open_fence(&text, &their_names, &our_names);
    add_theirs(&text, functions);
    close_fence(&text, &their_names, &our_names);
    mm_text_add(&text, "#define USER_TRANSPOSED %d\n%s", recipe->extras.user.transposed, ours);
    mm_names_free(&their_names);
    mm_names_free(&our_names);
    free(ours);
    return mm_text_take(&text);
}

void mm_fused_add_input(mm_text *text, const char *prefix, const mm_recipe *recipe, int input)
{
    const mm_fusion *user = &recipe->extras.user;
    if (!user->reads[input]) {
        mm_text_add_file(text, "args/in/unfused.cl");
        return;
    }
    mm_text_add(text, "\n#define %s_USER_FUNCTION clmm_%s\n", prefix,
                mm_function_role(input == user->transposed ? MM_READ_A : MM_READ_B));
    mm_text_add(text, "#define %s_USER_FORMAT %s\n", prefix,
                mm_type_name(mm_type_real(mm_fusion_read_type(recipe, input))));
    mm_text_add_file(text, "args/in/user.cl");
}
