// The base, normal and emission maps that most materials have.
#ifndef UNIVERSAL_INPUT_SURFACE_INCLUDED
#define UNIVERSAL_INPUT_SURFACE_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/CommonMaterial.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DebugMipmapStreamingMacros.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;

half Alpha(half mapAlpha, half4 tint, half cutoff)
{
#if defined(_SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A) || defined(_GLOSSINESS_FROM_BASE_ALPHA)
    mapAlpha = 1.0; // That channel holds smoothness.
#endif
    return AlphaDiscard(tint.a * mapAlpha, cutoff);
}

half4 SampleAlbedoAlpha(float2 uv, TEXTURE2D_PARAM(map, state)) { return SAMPLE_TEXTURE2D(map, state, uv); }

half3 SampleNormal(float2 uv, TEXTURE2D_PARAM(map, state), half scale = 1.0)
{
#if defined(_NORMALMAP)
    return UnpackNormalScale(SAMPLE_TEXTURE2D(map, state, uv), scale);
#else
    return half3(0.0, 0.0, 1.0);
#endif
}

half3 SampleEmission(float2 uv, half3 tint, TEXTURE2D_PARAM(map, state))
{
#if defined(_EMISSION)
    return tint * SAMPLE_TEXTURE2D(map, state, uv).rgb;
#else
    return 0.0;
#endif
}

#endif
