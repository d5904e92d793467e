// Compiling HLSL text in tests, and running it as a kernel straight on the device.
#pragma once

#include "gpu/gpu.h"
#include "hlsl/program.h"
#include "support/test.h"

// NULL after an error, which is left in the test's diagnostics.
Program *try_program(Test *test, const char *source, const ProgramOptions *options);
// Fails the test unless the source compiles and its SPIR-V passes spirv-val.
Program *valid_program(Test *test, const char *source, ProgramStage stage, const char *entry);
void assert_valid_spirv(Test *test, const Program *program);
size_t count_instructions(const Program *program, uint32_t opcode);

// What a resource of this name is given. Memory is copied to the device and, after the run, back.
typedef struct Given {
    const char *name;
    void *memory;
    size_t size;
    GpuTexture *texture;
    uint32_t counter;
} Given;

GpuDevice *open_test_device(Test *test);
// Runs one group, or `groups` along X. `given` ends with a zeroed row. Constant buffers that it does not name hold
// their defaults, and samplers follow their inline names.
void run_kernel(Test *test, GpuDevice *device, const Program *program, uint32_t groups, Given *given);
