// The material of URP's Unlit.
#ifndef UNIVERSAL_UNLIT_INPUT_INCLUDED
#define UNIVERSAL_UNLIT_INPUT_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"

CBUFFER_START(UnityPerMaterial)
float4 _BaseMap_ST, _BaseMap_TexelSize;
half4 _BaseColor;
half _Cutoff, _Surface;
CBUFFER_END

half4 CeladonUnlitColor(float2 uv)
{
    half4 color = _BaseColor * _BaseMap.Sample(sampler_BaseMap, uv);
    color.a = AlphaDiscard(color.a, _Cutoff);
    return half4(AlphaModulate(color.rgb, color.a), color.a);
}

#endif
