#include "lib/kernel/choices.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define NAMES_OF(level, table, end)                        \
    static const char *level##_name(int value)             \
    {                                                      \
        return value < (end) ? (table)[value].name : NULL; \
    }

NAMES_OF(tile, mm_tiles, MM_TILE_END)
NAMES_OF(mma, mm_instructions, MM_MMA_END)
NAMES_OF(global, mm_globals, MM_GLOBAL_END)
NAMES_OF(stage, mm_stages, MM_STAGE_END)
NAMES_OF(copy, mm_copies, MM_COPY_END)
NAMES_OF(writer, mm_writers, MM_WRITER_END)
NAMES_OF(batch, mm_batches, MM_BATCH_LISTED)
NAMES_OF(order, mm_orders, MM_ORDER_END)
NAMES_OF(loader, mm_loaders, MM_LOADER_END)
NAMES_OF(layout, mm_layouts, MM_LAYOUT_END)

static const char *answer_name(int value)
{
    return value == MM_NO ? "no" : value == MM_YES ? "yes" : NULL;
}

static const char *align_name(int value)
{
    static const char *const names[] = {[MM_NO] = "no",
                                        [MM_YES] = "yes",
                                        [MM_ALIGN_LHS] = "lhs",
                                        [MM_ALIGN_RHS] = "rhs",
                                        [MM_ALIGN_BOTH] = "both"};
    return value <= MM_ALIGN_BOTH ? names[value] : NULL;
}

static const char *precision_name(int value)
{
    static const char *const names[] = {
        [MM_AS_FULL] = "full", [MM_AS_TF32] = "tf32", [MM_AS_SPLIT] = "split"};
    return value <= MM_AS_SPLIT ? names[value] : NULL;
}

static const char *preread_name(int value)
{
    static const char *const names[] = {[MM_PREREAD_NONE] = "none",
                                        [MM_PREREAD_A] = "a",
                                        [MM_PREREAD_B] = "b",
                                        [MM_PREREAD_BOTH] = "both"};
    return value <= MM_PREREAD_BOTH ? names[value] : NULL;
}

#define KEY(member) #member, offsetof(mm_choices, member)

/* The limits keep every product of these numbers inside an int. */
const mm_key mm_keys[] = {
    {KEY(precision), 1, precision_name, 0},
    {KEY(tile), 1, tile_name, 0},
    {KEY(mma), 1, mma_name, 0},
    {KEY(emulate), 1, answer_name, 0},
    {KEY(size), 2, NULL, 256},
    {KEY(tiles), 2, NULL, 16},
    {KEY(partitions), 2, NULL, 128},
    {KEY(stage), 1, stage_name, 0},
    {KEY(layout), 2, layout_name, 0},
    {KEY(depth), 1, NULL, 2048},
    {KEY(global), 1, global_name, 0},
    {KEY(slabs), 1, NULL, 16},
    {KEY(loader), 2, loader_name, 0},
    {KEY(copy), 1, copy_name, 0},
    {KEY(width), 1, NULL, 16},
    {KEY(writer), 1, writer_name, 0},
    {KEY(chunk), 1, NULL, 256},
    {KEY(teams), 1, NULL, 256},
    {KEY(residents), 1, NULL, 256},
    {KEY(spans), 2, NULL, 1024},
    {KEY(splits), 1, NULL, 4096},
    {KEY(stream_k), 1, answer_name, 0},
    {KEY(align), 1, align_name, 0},
    {KEY(preread), 1, preread_name, 0},
    {KEY(batch), 1, batch_name, 0},
    {KEY(order), 1, order_name, 0},
    {KEY(block), 2, NULL, 1 << 20},
    {KEY(swap), 1, answer_name, 0},
    {NULL, 0, 0, NULL, 0},
};

static char separator_of(const mm_key *key)
{
    return key->value_name ? '/' : 'x';
}

__attribute__((format(printf, 2, 3))) static void append(char text[MM_TEXT_SIZE],
                                                         const char *format, ...)
{
    size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, MM_TEXT_SIZE - used, format, arguments);
    va_end(arguments);
}

static bool is_word(const char *name, const char *text, size_t length)
{
    return strlen(name) == length && memcmp(name, text, length) == 0;
}

/* Zero if the text is no value of this key. */
static int parse_value(const mm_key *key, const char *text, size_t length)
{
    if (key->value_name) {
        for (int value = 1; key->value_name(value); value++)
            if (is_word(key->value_name(value), text, length))
                return value;
        return 0;
    }
    int value = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] < '0' || text[i] > '9' || value > key->most)
            return 0;
        value = value * 10 + (text[i] - '0');
    }
    return value <= key->most ? value : 0;
}

/* One value stands for both of a pair. */
static bool parse_values(int *values, const mm_key *key, const char *text, size_t length)
{
    const char *middle = key->count == 2 ? memchr(text, separator_of(key), length) : NULL;
    size_t first = middle ? (size_t)(middle - text) : length;
    values[0] = parse_value(key, text, first);
    values[key->count - 1] = middle ? parse_value(key, middle + 1, length - first - 1) : values[0];
    return values[0] && values[key->count - 1];
}

static bool parse_word(mm_choices *choices, const char *word, size_t length, char *why)
{
    const char *equals = memchr(word, '=', length);
    size_t name_length = equals ? (size_t)(equals - word) : length;
    const mm_key *key = mm_keys;
    while (key->name && !is_word(key->name, word, name_length))
        key++;
    if (key->name && equals &&
        parse_values(mm_key_values(choices, key), key, equals + 1, length - name_length - 1))
        return true;

    mm_refuse(why, "\"%.*s\" is no choice; ", length < 80 ? (int)length : 80, word);
    if (!key->name) {
        append(why, "write key=value, where the keys are");
        for (key = mm_keys; key->name; key++)
            append(why, " %s", key->name);
    } else if (key->value_name) {
        append(why, "%s is one of", key->name);
        for (int value = 1; key->value_name(value); value++)
            append(why, " %s", key->value_name(value));
    } else {
        append(why, "%s is %s from 1 to %d", key->name,
               key->count == 2 ? "two numbers, as in 2x4," : "a number", key->most);
    }
    return false;
}

bool mm_choices_parse(mm_choices *choices, const char *text, char why[MM_TEXT_SIZE])
{
    static const char spaces[] = " \t,";
    *choices = (mm_choices){0};
    bool is_in_remark = false;
    while (text && *(text += strspn(text, spaces))) {
        size_t length = strcspn(text, spaces);
        is_in_remark = *text == '#' || (is_in_remark && !memchr(text, '=', length));
        if (!is_in_remark && !parse_word(choices, text, length, why))
            return false;
        text += length;
    }
    return true;
}

bool mm_choices_are_open(const mm_choices *choices)
{
    static const mm_choices nothing;
    return !choices || memcmp(choices, &nothing, sizeof nothing) == 0;
}

const mm_instruction *mm_choices_instruction(const mm_choices *choices)
{
    return &mm_instructions[mm_tiles[choices->tile].lanes ? MM_MMA_NONE : choices->mma];
}

bool mm_choices_load_matrices(const mm_choices *choices)
{
    return mm_tiles[choices->tile].is_async || mm_choices_instruction(choices)->load_matrix_file;
}

/* ldmatrix and wgmma transpose only 16-bit values. */
bool mm_choices_need_k_major(const mm_choices *choices, mm_type type)
{
    return mm_type_bytes(type) != 2 && mm_choices_load_matrices(choices);
}

void mm_choices_print(char text[MM_TEXT_SIZE], const mm_choices *choices)
{
    text[0] = '\0';
    for (const mm_key *key = mm_keys; key->name; key++) {
        const int *values = mm_key_values(choices, key);
        if (!values[0])
            continue;
        append(text, "%s%s=", text[0] ? " " : "", key->name);
        if (!key->value_name && key->count == 2)
            append(text, "%dx%d", values[0], values[1]);
        else if (!key->value_name)
            append(text, "%d", values[0]);
        else if (values[0] != values[key->count - 1])
            append(text, "%s/%s", key->value_name(values[0]), key->value_name(values[1]));
        else
            append(text, "%s", key->value_name(values[0]));
    }
}

int mm_choices_force(mm_choices *choices, const mm_choices *forced)
{
    int changed = 0;
    for (const mm_key *key = mm_keys; key->name; key++)
        for (int i = 0; i < key->count; i++) {
            int *value = mm_key_values(choices, key) + i, wanted = mm_key_values(forced, key)[i];
            if (wanted) {
                changed += key->value_name && *value && *value != wanted;
                *value = wanted;
            }
        }
    return changed;
}
