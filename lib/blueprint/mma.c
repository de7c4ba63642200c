#include "lib/blueprint/mma.h"

#include <stddef.h>

#define INLINE static
#include "cl/mma/layout/nvidia.cl"

static const mm_register_layout nvidia = {"mma/layout/nvidia.cl", "clmm_nvidia_position",
                                          clmm_nvidia_position};

#define LDMATRIX "mma/nvidia/load_matrix.cl"

/* clang-format off */
const mm_instruction mm_instructions[MM_MMA_END] = {
    [MM_MMA_NVIDIA_F16] = {"nvidia_m16n8k16_f16", "mma/nvidia/m16n8k16_half.cl", LDMATRIX,
        &nvidia, MM_VENDOR_NVIDIA, 80, MM_F16, MM_F32, 16, 8, 16, 32, 2, 2},
    [MM_MMA_NVIDIA_BF16] = {"nvidia_m16n8k16_bf16", "mma/nvidia/m16n8k16_half.cl", LDMATRIX,
        &nvidia, MM_VENDOR_NVIDIA, 80, MM_BF16, MM_F32, 16, 8, 16, 32, 2, 2},
    [MM_MMA_NVIDIA_F16_SM75] = {"nvidia_m16n8k8_f16", "mma/nvidia/m16n8k8_f16.cl", LDMATRIX,
        &nvidia, MM_VENDOR_NVIDIA, 75, MM_F16, MM_F32, 16, 8, 8, 32, 2, 2},
    [MM_MMA_NVIDIA_F64] = {"nvidia_m16n8k8_f64", "mma/nvidia/m16n8k8_f64.cl", NULL,
        &nvidia, MM_VENDOR_NVIDIA, 90, MM_F64, MM_F64, 16, 8, 8, 32, 1, 2},
    [MM_MMA_NVIDIA_F64_DEEP] = {"nvidia_m16n8k16_f64", "mma/nvidia/m16n8k16_f64.cl", NULL,
        &nvidia, MM_VENDOR_NVIDIA, 90, MM_F64, MM_F64, 16, 8, 16, 32, 1, 2},
    [MM_MMA_NVIDIA_F64_SM80] = {"nvidia_m8n8k4_f64", "mma/nvidia/m8n8k4_f64.cl", NULL,
        &nvidia, MM_VENDOR_NVIDIA, 80, MM_F64, MM_F64, 8, 8, 4, 32, 1, 2},
};
/* clang-format on */

bool mm_instruction_is_native(const mm_instruction *instruction, const mm_device *device)
{
    return device->vendor == instruction->vendor && device->sm >= instruction->least_sm;
}

bool mm_instruction_takes(const mm_instruction *instruction, mm_type type)
{
    mm_type real = mm_type_real(type);
    return real == instruction->input || (real == MM_F32 && instruction->input == MM_F64);
}

int mm_instruction_scratch_bytes(const mm_instruction *instruction)
{
    return (instruction->m + instruction->n) * instruction->k * mm_type_bytes(instruction->input);
}

clmm_position mm_instruction_position(const mm_instruction *instruction, int matrix, int lane,
                                      int nth)
{
    int run = matrix == CLMM_MATRIX_C ? instruction->acc_run : instruction->input_run;
    return instruction->layout->position(matrix, lane, nth, instruction->m, run);
}
