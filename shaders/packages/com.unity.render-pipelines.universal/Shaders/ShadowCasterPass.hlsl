// A ShadowCaster pass for a surface that does not move its vertices.
#ifndef UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED
#define UNIVERSAL_SHADOW_CASTER_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl"
#include "CeladonCutout.hlsl"

float3 _LightDirection;
float3 _LightPosition;

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float2 uv : TEXCOORD0;
    float4 positionCS : SV_POSITION;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

float4 GetShadowPositionHClip(Attributes vertex)
{
    float3 world = TransformObjectToWorld(vertex.positionOS.xyz);
#if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
    float3 toLight = normalize(_LightPosition - world);
#else
    float3 toLight = _LightDirection;
#endif
    return ApplyShadowClamping(TransformWorldToHClip(ApplyShadowBias(world, TransformObjectToWorldNormal(vertex.normalOS), toLight)));
}

Varyings ShadowPassVertex(Attributes vertex)
{
    UNITY_SETUP_INSTANCE_ID(vertex);
    Varyings result = (Varyings)0;
    result.positionCS = GetShadowPositionHClip(vertex);
    result.uv = CELADON_CUTOUT_UV(vertex.texcoord);
    return result;
}

half4 ShadowPassFragment(Varyings pixel) : SV_Target
{
    CELADON_CUT_OUT(pixel.uv);
    return 0.0;
}

#endif
