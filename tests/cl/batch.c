#include "ref/batch.h"
#include "tests/cl/probe.h"
#include "tests/support/test.h"

static void judge_jobs(probe *p)
{
    const mm_blueprint *blueprint = &p->blueprint;
    ref_job job;
    for (int64_t group = 0; group < p->args.step.groups; group++) {
        ck_assert(ref_batch_next(&job, &p->args, group, 0));
        int64_t row = job.corner[MM_LHS], col = job.corner[MM_RHS];
        int64_t block_row = row / blueprint->block[MM_LHS];
        int64_t block_col = col / blueprint->block[MM_RHS];
        assert_note(p, 0, block_row);
        assert_note(p, 0, block_col);
        assert_note(p, 0, ref_window(&p->args, MM_LHS, &job, 0, 0));
        assert_note(p, 0, ref_window(&p->args, MM_RHS, &job, 0, 0));
        assert_note(p, 0, ref_offset(&p->args, REF_OUT, job.member, row, col));
        assert_note(p, 0, job.rows[MM_LHS]);
        assert_note(p, 0, job.rows[MM_RHS]);
        assert_note(p, 0, job.k_begin);
        assert_note(p, 0, job.k_end);
    }
}

/* In blocks of 4 x 4: less than a band, exactly one, and several with a narrow last one. */
static const extents grids[] = {
    {1, 1, 3, 3}, {18, 11, 5, 2}, {12, 4 * MM_BAND, 5, 1}, {27, 12 * MM_BAND + 9, 2, 2}};

TEST_EACH(each_order_gives_the_jobs_of_ref, MM_ORDER_END - 1)
{
    walk_step step = {.form = {.input = MM_F32, .output = MM_F32}};
    char why[MM_TEXT_SIZE];
    ck_assert(mm_choices_parse(
        &step.choices, "tile=unit global=simple loader=registers layout=padded batch=one_to_one",
        why));
    step.choices.order = _i + 1;
    for (int i = 0; i < COUNT(grids); i++) {
        probe p;
        probe_open(&p, "batch.cl", &step, small_device(), grids[i]);
        judge_jobs(&p);
        probe_close(&p);
    }
}
END_TEST
