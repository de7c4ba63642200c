/* Attention's scores with grouped heads, straight from the layout that a model keeps, and with a
 * bias for each key (docs/plans.md). The host checks them. */
#include "support.h"

enum { TEXTS = 2, GROUPS = 3, HEADS = 2, TOKENS = 24, WIDTH = 16 };

/* Each group's heads share their keys. */
static float queries[TEXTS][TOKENS][GROUPS][HEADS][WIDTH];
static float keys[TEXTS][TOKENS][GROUPS][WIDTH];
static float bias[TOKENS];
static float scores[TEXTS][GROUPS][HEADS][TOKENS][TOKENS];

static const float scale = 0.25F, one = 1;

#define STRIDE(part) ((int64_t)(sizeof(part) / sizeof(float)))

static clmm_tensor view(int32_t rank, const int64_t *shape, const int64_t *strides)
{
    return (clmm_tensor){.size = sizeof(clmm_tensor),
                         .type = CLMM_F32,
                         .rank = rank,
                         .shape = shape,
                         .strides = strides};
}

static clmm_plan plan_scores(clmm_handle handle)
{
    const int64_t a_shape[] = {TEXTS, GROUPS, HEADS, TOKENS, WIDTH};
    const int64_t a_strides[] = {STRIDE(queries[0]), STRIDE(queries[0][0][0]), WIDTH,
                                 STRIDE(queries[0][0]), 1};
    const int64_t b_shape[] = {TEXTS, GROUPS, 1, WIDTH, TOKENS};
    const int64_t b_strides[] = {STRIDE(keys[0]), WIDTH, 0, 1, STRIDE(keys[0][0])};
    const int64_t c_shape[] = {TOKENS}, d_shape[] = {TEXTS, GROUPS, HEADS, TOKENS, TOKENS};
    clmm_tensor a = view(5, a_shape, a_strides), b = view(5, b_shape, b_strides);
    clmm_tensor c = view(1, c_shape, NULL), d = view(5, d_shape, NULL);
    clmm_product product = {.size = sizeof product, .a = &a, .b = &b, .c = &c, .d = &d};
    clmm_plan plan = NULL;
    check(clmm_plan_create(handle, &product, &plan));
    return plan;
}

/* Small whole numbers, so that the result is exact. */
static clmm_operand fill_and_upload(clmm_handle handle, void *data, size_t bytes)
{
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        ((float *)data)[i] = (float)((i * i + bytes) % 1009 % 9) - 4;
    return upload_operand(handle, data, bytes);
}

static void check_head(int text, int group, int head)
{
    for (int row = 0; row < TOKENS; row++)
        for (int col = 0; col < TOKENS; col++) {
            float sum = 0;
            for (int k = 0; k < WIDTH; k++)
                sum += queries[text][row][group][head][k] * keys[text][col][group][k];
            require(scores[text][group][head][row][col] == scale * sum + bias[col],
                    "the result is wrong");
        }
}

int main(void)
{
    clmm_handle handle = NULL;
    check(clmm_create(&handle));
    clmm_plan plan = plan_scores(handle);
    printf("%s\n", clmm_plan_describe(plan));

    clmm_operand on[] = {fill_and_upload(handle, queries, sizeof queries),
                         fill_and_upload(handle, keys, sizeof keys),
                         fill_and_upload(handle, bias, sizeof bias),
                         fill_and_upload(handle, scores, sizeof scores)};
    clmm_run run = {.size = sizeof run,
                    .a = &on[0],
                    .b = &on[1],
                    .c = &on[2],
                    .d = &on[3],
                    .alpha = &scale,
                    .beta = &one};
    check(clmm_plan_run(handle, plan, &run));
    download(handle, scores, on[3].buffer, sizeof scores);
    for (int nth = 0; nth < TEXTS * GROUPS * HEADS; nth++)
        check_head(nth / HEADS / GROUPS, nth / HEADS % GROUPS, nth % HEADS);
    puts("scores: correct");

    for (int nth = 0; nth < 4; nth++)
        clReleaseMemObject(on[nth].buffer);
    clmm_plan_destroy(plan);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
