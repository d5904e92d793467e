#include "render/lambert.h"

static const char DECLARATIONS[] =
    "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE\n"
    "#pragma multi_compile _ _ADDITIONAL_LIGHTS\n"
    "#pragma multi_compile _ _CLUSTER_LIGHT_LOOP\n"
    "#pragma multi_compile _ _ADDITIONAL_LIGHT_SHADOWS\n"
    "#pragma multi_compile _ _SHADOWS_SOFT\n"
    "#pragma multi_compile _ _LIGHT_LAYERS\n"
    "float3 Shade(Light light, float3 normal) {\n"
    "    #ifdef _LIGHT_LAYERS\n"
    "    if (!IsMatchingLightLayer(light.layerMask, GetMeshRenderingLayer())) return 0;\n"
    "    #endif\n"
    "    return light.color * light.distanceAttenuation * light.shadowAttenuation * saturate(dot(normal, light.direction));\n"
    "}\n";

static const char FRAGMENT_FORMAT[] =
    "InputData inputData = (InputData)0;\n"
    "inputData.positionWS = input.positionWS;\n"
    "inputData.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);\n"
    "float3 sum = Shade(GetMainLight(TransformWorldToShadowCoord(input.positionWS), input.positionWS, 1), input.normalWS);\n"
    "#if USE_CLUSTER_LIGHT_LOOP && %d\n"
    "for (uint i = 0; i < URP_FP_DIRECTIONAL_LIGHTS_COUNT; i++)\n"
    "    sum += Shade(GetAdditionalLight(i, input.positionWS, 1), input.normalWS);\n"
    "#endif\n"
    "#ifdef _ADDITIONAL_LIGHTS\n"
    "uint count = GetAdditionalLightsCount();\n"
    "LIGHT_LOOP_BEGIN(count)\n"
    "    sum += Shade(GetAdditionalLight(lightIndex, input.positionWS, 1), input.normalWS);\n"
    "LIGHT_LOOP_END\n"
    "#endif\n"
    "return float4(sum, 1);\n";

cel_material *lambert_material(Rig *rig, bool pre_loop) {
    return rig_shader(
        rig, (RigShader){text_format(rig->test->arena, FRAGMENT_FORMAT, pre_loop), .declarations = DECLARATIONS});
}
