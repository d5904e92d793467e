// Whether the device has the optional features, and the room, that a pipeline asks for.
#include <spirv/unified1/spirv.h>

#include "gpu/internal.h"

enum { SPIRV_HEADER_WORDS = 5 };

VkFormatProperties format_support(const GpuDevice *device, GpuFormat format) {
    VkFormatProperties support;
    device->vk->GetPhysicalDeviceFormatProperties(device->adapter.handle, format_vulkan(format), &support);
    return support;
}

static const char *lacking_capability(const Adapter *adapter, SpvCapability capability) {
    const VkPhysicalDeviceFeatures *features = &adapter->features;
    const struct {
        SpvCapability capability;
        bool present;
        const char *what;
    } optional[] = {
        {SpvCapabilityGeometry, features->geometryShader, "a geometry stage or SV_PrimitiveID"},
        {SpvCapabilityTessellation, features->tessellationShader, "tessellation"},
        {SpvCapabilityClipDistance, features->shaderClipDistance, "SV_ClipDistance"},
        {SpvCapabilityCullDistance, features->shaderCullDistance, "SV_CullDistance"},
        {SpvCapabilityFloat16, adapter->features12.shaderFloat16, "16-bit arithmetic"},
        {SpvCapabilitySampleRateShading, features->sampleRateShading, "shading by sample"},
        {SpvCapabilityInterpolationFunction, features->sampleRateShading, "EvaluateAttribute"},
        {SpvCapabilitySampledCubeArray, features->imageCubeArray, "TextureCubeArray"},
        {SpvCapabilityMultiViewport, features->multiViewport, "SV_ViewportArrayIndex"},
        {SpvCapabilityShaderViewportIndexLayerEXT, adapter->extensions[EXTENSION_VERTEX_LAYER],
         "a layer or viewport chosen before the geometry stage"},
        {SpvCapabilityStencilExportEXT, adapter->extensions[EXTENSION_STENCIL_EXPORT], "SV_StencilRef"},
    };
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        if (optional[i].capability == capability && !optional[i].present) return optional[i].what;
    return NULL;
}

static bool group_fits(const VkPhysicalDeviceLimits *limits, const uint32_t size[3]) {
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] > limits->maxComputeWorkGroupSize[axis]) return false;
    return (uint64_t)size[0] * size[1] * size[2] <= limits->maxComputeWorkGroupInvocations;
}

static const char *lacking_for_program(const Adapter *adapter, const GpuProgram *program) {
    if (!program->words) return NULL;
    for (const uint32_t *at = program->words + SPIRV_HEADER_WORDS; at < program->words + program->word_count;
         at += *at >> SpvWordCountShift) {
        SpvOp opcode = *at & SpvOpCodeMask;
        if (opcode == SpvOpFunction) break;
        if (opcode == SpvOpCapability && lacking_capability(adapter, at[1])) return lacking_capability(adapter, at[1]);
        if (opcode == SpvOpExecutionMode && at[2] == SpvExecutionModeLocalSize &&
            !group_fits(&adapter->properties.limits, at + 3))
            return "so many threads in a group";
    }
    return NULL;
}

static const char *lacking_for_graphics(const GpuDevice *device, const GpuPipelineDesc *desc) {
    const Adapter *adapter = &device->adapter;
    const GpuState *state = &desc->state;
    for (uint32_t stage = 0; stage < GPU_STAGE_COUNT; stage++) {
        const char *lacking = lacking_for_program(adapter, &desc->stages[stage]);
        if (lacking) return lacking;
        if (desc->stages[stage].words && stage >= adapter->properties.limits.maxBoundDescriptorSets)
            return "a fifth descriptor set, for its geometry stage";
    }
    for (int i = 0; i < GPU_MOST_VERTEX_STREAMS && state->streams[i].format; i++)
        if (state->streams[i].location >= adapter->properties.limits.maxVertexInputAttributes)
            return "so many vertex inputs";
    for (int i = 0; i < GPU_MOST_COLOR_TARGETS && state->colors[i].format; i++)
        if (state->colors[i].blend && !(format_support(device, state->colors[i].format).optimalTilingFeatures &
                                        VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT))
            return "blending in its target's format";
    return state->depth_clamp && !adapter->features.depthClamp ? "ZClip Off" : NULL;
}

bool pipeline_check_support(const GpuDevice *device, const GpuPipelineDesc *desc, const char *label,
                            Diagnostics *diagnostics) {
    const char *lacking = desc->compute.words ? lacking_for_program(&device->adapter, &desc->compute)
                                              : lacking_for_graphics(device, desc);
    return !lacking || refuse(diagnostics, "unsupported_feature", (Place){0}, "%s uses %s, which %s does not allow",
                              label, lacking, device->adapter.info.name);
}
