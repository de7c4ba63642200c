#include "lib/blueprint/mma.h"

#include <stddef.h>

#define CLMM_INLINE static
#include "cl/mma/layout/amd.cl"
#include "cl/mma/layout/intel.cl"
#include "cl/mma/layout/nvidia.cl"

_Static_assert(MM_MMA_END <= 64, "mm_device.withdrawn has a bit for each");

#define LAYOUT(family, direction)                                                           \
    {                                                                                       \
        "mma/layout/" #family ".cl", "clmm_" #family "_position", clmm_##family##_position, \
            direction                                                                       \
    }

static const mm_register_layout nvidia = LAYOUT(nvidia, CLMM_ALONG_ROW),
                                intel = LAYOUT(intel, CLMM_ALONG_COLUMN),
                                amd = LAYOUT(amd, CLMM_ALONG_COLUMN);

#define ON(units) (1 << MM_UNITS_##units)

enum {
    FROM_SM89 = ON(SM89) | ON(SM90),
    FROM_SM80 = ON(SM80) | FROM_SM89,
    FROM_SM75 = ON(SM75) | FROM_SM80,
    CDNA = ON(GFX90A) | ON(GFX942) | ON(GFX950)
};

#define LDMATRIX "mma/nvidia/load_matrix.cl"
#define DPAS "mma/intel/dpas.cl"
#define MFMA "mma/amd/mfma.cl"
#define FNUZ "mma/amd/mfma_gfx942_fp8.cl"
#define WMMA "mma/amd/wmma.cl"

/* Of a device's instructions for one type, the first is the best. */
/* clang-format off */
const mm_instruction mm_instructions[MM_MMA_END] = {
    [MM_MMA_NVIDIA_F16] = {"nvidia_m16n8k16_f16", "mma/nvidia/m16n8k16_half.cl", LDMATRIX, &nvidia,
        FROM_SM80, MM_F16, MM_F32, 16, 8, 16, 32, {2, 2, 2}, 1},
    [MM_MMA_NVIDIA_BF16] = {"nvidia_m16n8k16_bf16", "mma/nvidia/m16n8k16_half.cl", LDMATRIX, &nvidia,
        FROM_SM80, MM_BF16, MM_F32, 16, 8, 16, 32, {2, 2, 2}, 1},
    [MM_MMA_NVIDIA_F16_SM75] = {"nvidia_m16n8k8_f16", "mma/nvidia/m16n8k8_f16.cl", LDMATRIX, &nvidia,
        FROM_SM75, MM_F16, MM_F32, 16, 8, 8, 32, {2, 2, 2}, 1},
    [MM_MMA_NVIDIA_F64] = {"nvidia_m16n8k8_f64", "mma/nvidia/m16n8k8_f64.cl", NULL, &nvidia,
        ON(SM90), MM_F64, MM_F64, 16, 8, 8, 32, {1, 1, 2}, 1},
    [MM_MMA_NVIDIA_F64_SM80] = {"nvidia_m8n8k4_f64", "mma/nvidia/m8n8k4_f64.cl", NULL, &nvidia,
        FROM_SM80, MM_F64, MM_F64, 8, 8, 4, 32, {1, 1, 2}, 1},
    [MM_MMA_NVIDIA_F64_DEEP] = {"nvidia_m16n8k16_f64", "mma/nvidia/m16n8k16_f64.cl", NULL, &nvidia,
        ON(SM90), MM_F64, MM_F64, 16, 8, 16, 32, {1, 1, 2}, 1},
    [MM_MMA_NVIDIA_TF32] = {"nvidia_m16n8k8_tf32", "mma/nvidia/m16n8k8_tf32.cl", NULL, &nvidia,
        FROM_SM80, MM_TF32, MM_F32, 16, 8, 8, 32, {1, 1, 2}, 1},
    [MM_MMA_NVIDIA_I8] = {"nvidia_m16n8k32_i8", "mma/nvidia/m16n8k32_i8.cl", LDMATRIX, &nvidia,
        FROM_SM80, MM_I8, MM_I32, 16, 8, 32, 32, {4, 4, 2}, 1},
    [MM_MMA_NVIDIA_I8_SM75] = {"nvidia_m8n8k16_i8", "mma/nvidia/m8n8k16_i8.cl", LDMATRIX, &nvidia,
        FROM_SM75, MM_I8, MM_I32, 8, 8, 16, 32, {4, 4, 2}, 1},
    [MM_MMA_NVIDIA_E4M3] = {"nvidia_m16n8k32_e4m3", "mma/nvidia/m16n8k32_fp8.cl", LDMATRIX, &nvidia,
        FROM_SM89, MM_E4M3, MM_F32, 16, 8, 32, 32, {4, 4, 2}, 1},
    [MM_MMA_NVIDIA_E5M2] = {"nvidia_m16n8k32_e5m2", "mma/nvidia/m16n8k32_fp8.cl", LDMATRIX, &nvidia,
        FROM_SM89, MM_E5M2, MM_F32, 16, 8, 32, 32, {4, 4, 2}, 1},
    [MM_MMA_XE8_F16] = {"intel_m8n8k16_f16", DPAS, NULL, &intel,
        ON(XE8), MM_F16, MM_F32, 8, 8, 16, 8, {2, 8, 8}, 1},
    [MM_MMA_XE8_BF16] = {"intel_m8n8k16_bf16", DPAS, NULL, &intel,
        ON(XE8), MM_BF16, MM_F32, 8, 8, 16, 8, {2, 8, 8}, 1},
    [MM_MMA_XE8_I8] = {"intel_m8n8k32_i8", DPAS, NULL, &intel,
        ON(XE8), MM_I8, MM_I32, 8, 8, 32, 8, {4, 16, 8}, 1},
    [MM_MMA_XE16_F16] = {"intel_m8n16k16_f16", DPAS, NULL, &intel,
        ON(XE16), MM_F16, MM_F32, 8, 16, 16, 16, {1, 8, 8}, 1},
    [MM_MMA_XE16_BF16] = {"intel_m8n16k16_bf16", DPAS, NULL, &intel,
        ON(XE16), MM_BF16, MM_F32, 8, 16, 16, 16, {1, 8, 8}, 1},
    [MM_MMA_XE16_I8] = {"intel_m8n16k32_i8", DPAS, NULL, &intel,
        ON(XE16), MM_I8, MM_I32, 8, 16, 32, 16, {2, 16, 8}, 1},
    [MM_MMA_MFMA_F64] = {"mfma_16x16x4_f64", MFMA, NULL, &amd,
        CDNA, MM_F64, MM_F64, 16, 16, 4, 64, {1, 1, 1}, 1},
    [MM_MMA_MFMA_F32] = {"mfma_16x16x4_f32", MFMA, NULL, &amd,
        CDNA, MM_F32, MM_F32, 16, 16, 4, 64, {1, 1, 4}, 1},
    [MM_MMA_GFX950_F16] = {"mfma_16x16x32_f16", MFMA, NULL, &amd,
        ON(GFX950), MM_F16, MM_F32, 16, 16, 32, 64, {8, 8, 4}, 1},
    [MM_MMA_GFX950_BF16] = {"mfma_16x16x32_bf16", MFMA, NULL, &amd,
        ON(GFX950), MM_BF16, MM_F32, 16, 16, 32, 64, {8, 8, 4}, 1},
    [MM_MMA_GFX950_I8] = {"mfma_16x16x64_i8", MFMA, NULL, &amd,
        ON(GFX950), MM_I8, MM_I32, 16, 16, 64, 64, {16, 16, 4}, 1},
    [MM_MMA_GFX950_E4M3] = {"mfma_16x16x32_e4m3", MFMA, NULL, &amd,
        ON(GFX950), MM_E4M3, MM_F32, 16, 16, 32, 64, {8, 8, 4}, 1},
    [MM_MMA_GFX950_E5M2] = {"mfma_16x16x32_e5m2", MFMA, NULL, &amd,
        ON(GFX950), MM_E5M2, MM_F32, 16, 16, 32, 64, {8, 8, 4}, 1},
    [MM_MMA_MFMA_F16] = {"mfma_16x16x16_f16", MFMA, NULL, &amd,
        CDNA, MM_F16, MM_F32, 16, 16, 16, 64, {4, 4, 4}, 1},
    [MM_MMA_MFMA_BF16] = {"mfma_16x16x16_bf16", MFMA, NULL, &amd,
        CDNA, MM_BF16, MM_F32, 16, 16, 16, 64, {4, 4, 4}, 1},
    [MM_MMA_MFMA_I8_GFX90A] = {"mfma_16x16x16_i8", MFMA, NULL, &amd,
        ON(GFX90A), MM_I8, MM_I32, 16, 16, 16, 64, {4, 4, 4}, 1},
    [MM_MMA_MFMA_I8] = {"mfma_16x16x32_i8", MFMA, NULL, &amd,
        ON(GFX942) | ON(GFX950), MM_I8, MM_I32, 16, 16, 32, 64, {8, 8, 4}, 1},
    [MM_MMA_GFX942_E4M3] = {"mfma_gfx942_e4m3", FNUZ, NULL, &amd,
        ON(GFX942), MM_E4M3, MM_F32, 16, 16, 32, 64, {8, 8, 4}, 1},
    [MM_MMA_GFX942_E5M2] = {"mfma_gfx942_e5m2", FNUZ, NULL, &amd,
        ON(GFX942), MM_E5M2, MM_F32, 16, 16, 32, 64, {8, 8, 4}, 1},
    [MM_MMA_GFX11_F16] = {"wmma_gfx11_f16", WMMA, NULL, &amd,
        ON(GFX11), MM_F16, MM_F32, 16, 16, 16, 32, {8, 8, 1}, 2},
    [MM_MMA_GFX11_BF16] = {"wmma_gfx11_bf16", WMMA, NULL, &amd,
        ON(GFX11), MM_BF16, MM_F32, 16, 16, 16, 32, {8, 8, 1}, 2},
    [MM_MMA_GFX11_I8] = {"wmma_gfx11_i8", WMMA, NULL, &amd,
        ON(GFX11), MM_I8, MM_I32, 16, 16, 16, 32, {16, 16, 1}, 2},
    [MM_MMA_GFX12_F16] = {"wmma_gfx12_f16", WMMA, NULL, &amd,
        ON(GFX12), MM_F16, MM_F32, 16, 16, 16, 32, {4, 4, 8}, 1},
    [MM_MMA_GFX12_BF16] = {"wmma_gfx12_bf16", WMMA, NULL, &amd,
        ON(GFX12), MM_BF16, MM_F32, 16, 16, 16, 32, {4, 4, 8}, 1},
    [MM_MMA_GFX12_I8] = {"wmma_gfx12_i8", WMMA, NULL, &amd,
        ON(GFX12), MM_I8, MM_I32, 16, 16, 16, 32, {8, 8, 8}, 1},
    [MM_MMA_GFX12_E4M3] = {"wmma_gfx12_e4m3", WMMA, NULL, &amd,
        ON(GFX12), MM_E4M3, MM_F32, 16, 16, 16, 32, {8, 8, 8}, 1},
    [MM_MMA_GFX12_E5M2] = {"wmma_gfx12_e5m2", WMMA, NULL, &amd,
        ON(GFX12), MM_E5M2, MM_F32, 16, 16, 16, 32, {8, 8, 8}, 1},
};
/* clang-format on */

bool mm_instruction_is_native(const mm_instruction *instruction, const mm_device *device)
{
    return instruction->units >> device->units & 1 &&
           !(device->withdrawn >> (instruction - mm_instructions) & 1);
}

bool mm_instruction_takes(const mm_instruction *instruction, mm_type type)
{
    mm_type real = mm_type_real(type);
    return real == instruction->input || (real == MM_F32 && instruction->input == MM_F64) ||
           (type == MM_F32 && instruction->input == MM_TF32);
}

bool mm_sums_wholes_exactly(const mm_recipe *recipe)
{
    const mm_instruction *instruction = &mm_instructions[recipe->mma];
    bool is_wmma = instruction->units & (ON(GFX11) | ON(GFX12));
    return !is_wmma || recipe->emulated || instruction->acc == MM_I32;
}

int mm_instruction_scratch_bytes(const mm_instruction *instruction)
{
    return (instruction->m + instruction->n) * instruction->k * mm_type_bytes(instruction->input);
}

clmm_position mm_instruction_position(const mm_instruction *instruction, int matrix, int lane,
                                      int nth)
{
    int lanes = instruction->lanes / (matrix == CLMM_MATRIX_C ? 1 : instruction->copies);
    return instruction->layout->position(matrix, lane % lanes, nth, instruction->m, lanes,
                                         instruction->runs[matrix]);
}
