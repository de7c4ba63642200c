#include "lib/program/retarget.h"
#include "tests/support/test.h"
#include <stdlib.h>

#define TARGET ".target sm_90, texmode_independent\n"
#define ENTRY ".entry run_step()\n.reqntid 384, 1, 1\n"

static void assert_retargets(const char *ptx, int residents, const char *expected)
{
    char *patched;
    ck_assert_int_eq(mm_retarget(&patched, ptx, residents),
                     expected ? CLMM_SUCCESS : CLMM_BUILD_FAILED);
    ck_assert_pstr_eq(patched, expected);
    free(patched);
}

TEST(the_target_changes_and_registers_are_bounded)
{
    assert_retargets(".version 9.0\n" TARGET "\n" ENTRY, 2,
                     ".version 9.0\n.target sm_90a, texmode_independent\n\n"
                     ".entry run_step()\n.minnctapersm 2\n.reqntid 384, 1, 1\n");
    assert_retargets(".target sm_90\n.reqntid 128", 1,
                     ".target sm_90a\n.minnctapersm 1\n.reqntid 128\n");
}

TEST(a_users_source_may_bring_kernels_of_its_own)
{
    assert_retargets(".target sm_90\n.reqntid 64\n.reqntid 128", 1,
                     ".target sm_90a\n.minnctapersm 1\n.reqntid 64\n"
                     ".minnctapersm 1\n.reqntid 128\n");
}

TEST(only_lines_that_begin_with_a_mark_are_switched)
{
    assert_retargets(".target sm_90\n.reqntid 128\n"
                     "\t/*-*/ exit;\n"
                     "\t//+ setmaxnreg.dec.sync.aligned.u32 56;\n"
                     "//+ { wgmma %f1, %rd2; }\n"
                     "\t// begin inline asm\n"
                     "\tmov.u32 %r1, %tid.x; //+ .target sm_90 /*-*/\n",
                     1,
                     ".target sm_90a\n.minnctapersm 1\n.reqntid 128\n"
                     "\n"
                     "setmaxnreg.dec.sync.aligned.u32 56;\n"
                     "{ wgmma %f1, %rd2; }\n"
                     "// begin inline asm\n"
                     "mov.u32 %r1, %tid.x; //+ .target sm_90 /*-*/\n");
}

static const char *const unknown[] = {
    "",
    "\177ELF\2\1\1",
    TARGET,
    ENTRY,
    TARGET TARGET ENTRY,
    ".target sm_80\n" ENTRY,
    ".target sm_90a\n" ENTRY,
    ".target sm_900\n" ENTRY,
};

TEST_EACH(what_the_driver_is_not_known_to_give_is_refused, COUNT(unknown))
{
    assert_retargets(unknown[_i], 1, NULL);
}
