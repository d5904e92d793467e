// The material of URP's Simple Lit.
#ifndef UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_INPUT_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"

CBUFFER_START(UnityPerMaterial)
float4 _BaseMap_ST, _BaseMap_TexelSize;
half4 _BaseColor, _SpecColor, _EmissionColor;
half _Cutoff, _Surface;
CBUFFER_END

Texture2D _SpecGlossMap;
SamplerState sampler_SpecGlossMap;

half4 SampleSpecularSmoothness(float2 uv, half baseAlpha, half4 tint, TEXTURE2D_PARAM(map, state))
{
#if defined(_SPECGLOSSMAP)
    tint *= SAMPLE_TEXTURE2D(map, state, uv);
#elif !defined(_SPECULAR_COLOR)
    tint = half4(0.0, 0.0, 0.0, 1.0);
#endif
#if defined(_GLOSSINESS_FROM_BASE_ALPHA)
    tint.a = baseAlpha;
#endif
    return tint;
}

void InitializeSimpleLitSurfaceData(float2 uv, out SurfaceData surface)
{
    half4 base = _BaseColor * _BaseMap.Sample(sampler_BaseMap, uv);
    base.a = AlphaDiscard(base.a, _Cutoff);
    half4 gloss = SampleSpecularSmoothness(uv, base.a, _SpecColor, _SpecGlossMap, sampler_SpecGlossMap);
    surface = CeladonPlainSurface(AlphaModulate(base.rgb, base.a), base.a);
    surface.specular = gloss.rgb;
    surface.smoothness = gloss.a;
    surface.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap);
    surface.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}

#endif
