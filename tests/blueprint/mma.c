/* The register layouts of the matrix instructions. */
#include "ref/mma.h"
#include "tests/support/test.h"
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TEST_EACH(each_element_is_in_exactly_one_register, MM_MMA_END - 1)
{
    const mm_instruction *instruction = &mm_instructions[_i + 1];
    for (int matrix = CLMM_MATRIX_A; matrix <= CLMM_MATRIX_C; matrix++) {
        int count = ref_mma_elements(instruction, matrix), per_lane = count / instruction->lanes;
        int cols = matrix == CLMM_MATRIX_A ? instruction->k : instruction->n;
        bool *seen = calloc((size_t)count, sizeof *seen);
        ck_assert_ptr_nonnull(seen);
        ck_assert_int_eq(per_lane * instruction->lanes, count);
        for (int i = 0; i < count; i++) {
            clmm_position at =
                mm_instruction_position(instruction, matrix, i / per_lane, i % per_lane);
            ck_assert(at.col >= 0 && at.col < cols && at.row >= 0 && at.row < count / cols);
            ck_assert(!seen[at.row * cols + at.col]);
            seen[at.row * cols + at.col] = true;
        }
        free(seen);
    }
}
END_TEST

/* The tile and the writer rely on both. */
TEST_EACH(a_position_is_a_lanes_part_plus_a_values_and_runs_are_adjacent, MM_MMA_END - 1)
{
    const mm_instruction *instruction = &mm_instructions[_i + 1];
    for (int matrix = CLMM_MATRIX_A; matrix <= CLMM_MATRIX_C; matrix++) {
        int run = instruction->runs[matrix];
        for (int lane = 0; lane < instruction->lanes; lane++)
            for (int nth = 0; nth < ref_mma_elements_per_lane(instruction, matrix); nth++) {
                clmm_position at = mm_instruction_position(instruction, matrix, lane, nth);
                clmm_position first = mm_instruction_position(instruction, matrix, lane, 0);
                clmm_position more =
                    mm_instruction_position(instruction, matrix, 0, nth / run * run);
                int down = matrix == CLMM_MATRIX_B ? nth % run : 0, along = nth % run - down;
                ck_assert_int_eq(at.row, first.row + more.row + down);
                ck_assert_int_eq(at.col, first.col + more.col + along);
            }
    }
}
END_TEST

/* ---- Against the vendors' tables, in the folder that CLMM_TEST_LAYOUTS names ----
 *
 * VENDOR_ANYTHING_SHAPE_TYPE.a.csv, .b.csv and .c.csv have a title line and then lines of
 * lane,element,row,col. */

static const char *tables_folder(void)
{
    const char *folder = getenv("CLMM_TEST_LAYOUTS");
    return folder && *folder ? folder : NULL;
}

static FILE *open_table(const char *name, int matrix)
{
    char pattern[1024];
    int vendor = (int)strcspn(name, "_");
    snprintf(pattern, sizeof pattern, "%s/%.*s*%s.%c.csv", tables_folder(), vendor, name,
             name + vendor, "abc"[matrix]);
    glob_t found = {0};
    FILE *table = glob(pattern, 0, NULL, &found) == 0 ? fopen(found.gl_pathv[0], "r") : NULL;
    globfree(&found);
    return table;
}

/* The table of f16 also serves bf16, unless that has its own. */
static FILE *find_table(const mm_instruction *instruction, int matrix)
{
    FILE *table = open_table(instruction->name, matrix);
    const char *type = strstr(instruction->name, "bf16");
    if (table || !type)
        return table;
    char name[128];
    snprintf(name, sizeof name, "%.*s%s", (int)(type - instruction->name), instruction->name,
             type + 1);
    return open_table(name, matrix);
}

static void compare_table(const mm_instruction *instruction, int matrix)
{
    FILE *table = find_table(instruction, matrix);
    ck_assert_msg(table, "%s has no table of %s", tables_folder(), instruction->name);
    char line[128], wanted[128];
    ck_assert_ptr_nonnull(fgets(line, sizeof line, table));
    for (int lane = 0; lane < instruction->lanes; lane++)
        for (int nth = 0; nth < ref_mma_elements_per_lane(instruction, matrix); nth++) {
            clmm_position at = mm_instruction_position(instruction, matrix, lane, nth);
            snprintf(wanted, sizeof wanted, "%d,%d,%d,%d", lane, nth, at.row, at.col);
            ck_assert_ptr_nonnull(fgets(line, sizeof line, table));
            line[strcspn(line, "\r\n")] = '\0';
            ck_assert_str_eq(line, wanted);
        }
    ck_assert_ptr_null(fgets(line, sizeof line, table));
    fclose(table);
}

TEST_EACH(the_layout_is_the_vendors, tables_folder() ? MM_MMA_END - 1 : 0)
{
    for (int matrix = CLMM_MATRIX_A; matrix <= CLMM_MATRIX_C; matrix++)
        compare_table(&mm_instructions[_i + 1], matrix);
}
END_TEST
