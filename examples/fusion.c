/* Three products with functions of the caller's own, each checked on the host (docs/plans.md). */
#include "support.h"
#include <math.h>

enum { M = 200, N = 150, K = 64 };

static float a[M][K], b[K][N], c[M][N];

/* Fills c, which has `rows`. `run` brings what the functions take. */
static void multiply(clmm_handle handle, int64_t rows, clmm_functions functions, clmm_run run)
{
    const int64_t shapes[3][2] = {{rows, K}, {K, N}, {rows, N}};
    clmm_tensor tensors[3];
    for (int i = 0; i < 3; i++)
        tensors[i] = (clmm_tensor){
            .size = sizeof(clmm_tensor), .type = CLMM_F32, .rank = 2, .shape = shapes[i]};
    functions.size = sizeof functions;
    clmm_product product = {.size = sizeof product,
                            .a = &tensors[0],
                            .b = &tensors[1],
                            .c = &tensors[2],
                            .functions = &functions};
    clmm_plan plan = NULL;
    check(clmm_plan_create(handle, &product, &plan));

    clmm_operand on[] = {upload_operand(handle, a, sizeof a), upload_operand(handle, b, sizeof b),
                         upload_operand(handle, c, sizeof c)};
    run.size = sizeof run;
    run.a = functions.computed_a ? NULL : &on[0];
    run.b = &on[1];
    run.c = &on[2];
    check(clmm_plan_run(handle, plan, &run));
    download(handle, c, on[2].buffer, sizeof c);
    for (int i = 0; i < 3; i++)
        clReleaseMemObject(on[i].buffer);
    clmm_plan_destroy(plan);
}

static void compare(float found, double wanted)
{
    require(fabs(found - wanted) <= 1e-4 * (1 + fabs(wanted)), "the result is wrong");
}

/* ---- Bias and GELU ---- */

static const char gelu[] = "float gelu(float sum, const clmm_element *at)\n"
                           "{\n"
                           "    global const float *bias = clmm_buffer(at, 0);\n"
                           "    float x = sum + bias[clmm_column(at)];\n"
                           "    return x / (1 + exp2(x * (-2.3022082f - 0.10294324f * x * x)));\n"
                           "}\n";

static void bias_and_gelu(clmm_handle handle)
{
    float bias[N];
    for (int j = 0; j < N; j++)
        bias[j] = (float)(j % 9 - 4) / 4;
    clmm_operand on_bias = upload_operand(handle, bias, sizeof bias);
    const clmm_operand *buffers[] = {&on_bias};
    multiply(handle, M, (clmm_functions){.source = gelu, .write = "gelu", .buffer_count = 1},
             (clmm_run){.buffers = buffers});
    clReleaseMemObject(on_bias.buffer);

    for (int i = 0; i < M; i++) {
        for (int j = 0; j < N; j++) {
            double x = bias[j];
            for (int k = 0; k < K; k++)
                x += (double)a[i][k] * b[k][j];
            compare(c[i][j], x / 2 * (1 + tanh(sqrt(2 / acos(-1)) * (x + 0.044715 * x * x * x))));
        }
    }
    puts("bias and GELU: correct");
}

/* ---- exp(-gamma |x - y|^2) for every row x of A and column y of B ---- */

static const char gaussian[] =
    "float gaussian(float cross, const clmm_element *at)\n"
    "{\n"
    "    global const float *x_squared = clmm_buffer(at, 0), *y_squared = clmm_buffer(at, 1);\n"
    "    float gamma = *(const float *)clmm_constants(at);\n"
    "    float squared = x_squared[clmm_row(at)] + y_squared[clmm_column(at)] + cross;\n"
    "    return exp(-gamma * fmax(squared, 0));\n"
    "}\n";

static void gaussian_kernel(clmm_handle handle)
{
    float x_squared[M] = {0}, y_squared[N] = {0}, gamma = 0.05F, alpha = -2;
    for (int k = 0; k < K; k++) {
        for (int i = 0; i < M; i++)
            x_squared[i] += a[i][k] * a[i][k];
        for (int j = 0; j < N; j++)
            y_squared[j] += b[k][j] * b[k][j];
    }
    clmm_operand on_x = upload_operand(handle, x_squared, sizeof x_squared);
    clmm_operand on_y = upload_operand(handle, y_squared, sizeof y_squared);
    const clmm_operand *buffers[] = {&on_x, &on_y};
    clmm_functions functions = {.source = gaussian,
                                .write = "gaussian",
                                .buffer_count = 2,
                                .constants_bytes = sizeof gamma};
    multiply(handle, M, functions,
             (clmm_run){.alpha = &alpha, .buffers = buffers, .constants = &gamma});
    clReleaseMemObject(on_x.buffer);
    clReleaseMemObject(on_y.buffer);

    for (int i = 0; i < M; i++) {
        for (int j = 0; j < N; j++) {
            double squared = 0;
            for (int k = 0; k < K; k++)
                squared += pow((double)a[i][k] - b[k][j], 2);
            compare(c[i][j], exp(-gamma * squared));
        }
    }
    puts("Gaussian kernel: correct");
}

/* ---- A cosine transform of B's columns, whose matrix is never stored ---- */

static const char cosine[] =
    "float cosine(float nothing, const clmm_element *at)\n"
    "{\n"
    "    long n = clmm_shape(at, CLMM_TENSOR_A, 1);\n"
    "    return cospi((float)(clmm_row(at) * (2 * clmm_column(at) + 1) % (4 * n)) / (2 * n));\n"
    "}\n";

static void cosine_transform(clmm_handle handle)
{
    multiply(handle, K, (clmm_functions){.source = cosine, .read_a = "cosine", .computed_a = 1},
             (clmm_run){0});

    for (int i = 0; i < K; i++) {
        for (int j = 0; j < N; j++) {
            double sum = 0;
            for (int k = 0; k < K; k++)
                sum += cos(acos(-1) * i * (k + 0.5) / K) * b[k][j];
            compare(c[i][j], sum);
        }
    }
    puts("cosine transform: correct");
}

int main(void)
{
    for (int k = 0; k < K; k++) {
        for (int i = 0; i < M; i++)
            a[i][k] = (float)((3 * i + k * k) % 17 - 8) / 16;
        for (int j = 0; j < N; j++)
            b[k][j] = (float)((5 * j + 7 * k) % 13 - 6) / 12;
    }
    clmm_handle handle = NULL;
    check(clmm_create(&handle));
    bias_and_gelu(handle);
    gaussian_kernel(handle);
    cosine_transform(handle);
    clmm_destroy(handle);
    return EXIT_SUCCESS;
}
