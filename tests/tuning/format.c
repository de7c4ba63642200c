#include "lib/tuning/format.h"
#include "lib/table/file.h"
#include "tests/support/opencl.h"
#include "tests/support/test.h"
#include "tests/support/tuning.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char seen[2048];

static clmm_status note_row(void *context, const void *parsed, const mm_table_source *source)
{
    (void)context, (void)source;
    const mm_tuning_row *row = parsed;
    const mm_tuning_key *key = &row->key;
    size_t used = strlen(seen);
    snprintf(seen + used, sizeof seen - used, "%s: %s>%s %d%d aligned %d %dx%dx%d*%d beta %d: %s\n",
             row->device, mm_type_name(key->type), mm_type_name(key->out_type), key->transposed[0],
             key->transposed[1], key->aligned, (int)key->sizes[MM_KEY_M], (int)key->sizes[MM_KEY_N],
             (int)key->sizes[MM_KEY_K], (int)key->sizes[MM_KEY_BATCH], key->reads_out,
             row->choices);
    return CLMM_SUCCESS;
}

static clmm_status parse(const char *text)
{
    *seen = '\0';
    return mm_tuning_parse((mm_table_format){.accept = note_row}, NULL, "text", text);
}

/* Users keep such files for ever, so neither the sample nor this test may change. */
TEST(a_file_of_version_1_is_read_whole)
{
    char path[4096], *text = NULL;
    snprintf(path, sizeof path, "%.*sversion1.csv", (int)(strlen(__FILE__) - strlen("format.c")),
             __FILE__);
    assert_ok(mm_file_read(&text, path));
    assert_ok(parse(text));
    free(text);
    ck_assert_str_eq(
        seen,
        "Sample GPU: f64>f64 01 aligned 1 8160x8160x32*1 beta 1: global=ring slabs=3 depth=16\n"
        "Sample GPU: f32>f32 10 aligned 1 512x8x500000*1 beta 0: splits=66 swap=no\n"
        "Sample GPU: f16>f32 00 aligned 0 4097x4097x4097*1 beta 0: default\n"
        "Sample CPU, 8 cores: c128>c128 11 aligned 1 23x24x25*30000 beta 0: size=4x8 block=24x24\n"
        "Sample CPU, 8 cores: bf16>bf16 00 aligned 1 1024x1024x1024*1 beta 0: depth=128\n"
        "Sample CPU, 8 cores: c64>c64 00 aligned 0 999x999x999*1 beta 1: depth=64\n");
}

static const char *const spellings[] = {
    TUNING_HEADER "1,X,c64,c64,T,N,yes,8,9,10,2,1,depth=8,1.10\n",
    "My tuning;;\r\n\r\nTuning Version;Device;Type;Out Type;Trans A;Trans "
    "B;Aligned;M;N;K;Batch;Beta;Choices;Gain\r\n"
    "1,0;X;C64;C64;c;n;TRUE;8,0;9;10;2;1,00;depth=8;1,1\r\n;;;\r\n",
    "note\tchoices\tbeta\tbatch\tk\tn\tm\taligned\ttrans_b\ttrans_a\tout_"
    "type\ttype\tdevice\ttuning_version\n"
    "mine\t\"depth=8\"\t1\t2\t10\t9\t8\ty\tN\tT\tc64\tc64\t X \t1",
};

TEST_EACH(files_as_people_save_them_give_the_same_entry, COUNT(spellings))
{
    assert_ok(parse(spellings[_i]));
    ck_assert_str_eq(seen, "X: c64>c64 10 aligned 1 8x9x10*2 beta 1: depth=8\n");
}

TEST(a_later_version_gives_no_row_whatever_its_columns)
{
    assert_fails(parse(TUNING_HEADER TUNING_ROW(
                     "X", "8,8,8,1", "depth=8") "2,X,f32,f32,N,N,yes,8,8,8,1,0,depth=8,1\n"),
                 CLMM_UNSUPPORTED,
                 "text:3: tuning_version is 2, but this release of clmm reads only up to 1");
    ck_assert_str_eq(seen, "");
    assert_fails(parse("shape;tuning_version\n8x8x8;3\n"), CLMM_UNSUPPORTED, "tuning_version is 3");
}

TEST(choices_are_read_in_any_letter_case_up_to_a_limit)
{
    mm_choices choices;
    char why[MM_TEXT_SIZE], spaces[MM_TEXT_SIZE + 1] = "";
    ck_assert(mm_tuning_parse_choices(&choices, "Tile=UNIT\xc2\xa0SIZE=4X8", why));
    ck_assert(choices.tile == MM_TILE_UNIT && choices.size[MM_RHS] == 8);
    ck_assert(mm_tuning_parse_choices(&choices, "Default", why));
    ck_assert_int_eq(memcmp(&choices, &(mm_choices){0}, sizeof choices), 0);
    memset(spaces, ' ', MM_TEXT_SIZE);
    ck_assert(!mm_tuning_parse_choices(&choices, spaces, why));
}
