// URP's names for the Meta pass's helpers.
#ifndef UNIVERSAL_META_INPUT_INCLUDED
#define UNIVERSAL_META_INPUT_INCLUDED

#include "Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/MetaPass.hlsl"

#define MetaInput UnityMetaInput
#define MetaFragment UnityMetaFragment

float4 MetaVertexPosition(float4 positionOS, float2 bakedUV, float2 realtimeUV, float4 bakedST, float4 realtimeST)
{
    return UnityMetaVertexPosition(positionOS.xyz, bakedUV, realtimeUV, bakedST, realtimeST);
}

#endif
