// Reads screen-space ambient occlusion.
#ifndef AMBIENT_OCCLUSION_INCLUDED
#define AMBIENT_OCCLUSION_INCLUDED

#include "Core.hlsl"
#include "SurfaceData.hlsl"

Texture2D _ScreenSpaceOcclusionTexture;
#define sampler_ScreenSpaceOcclusionTexture sampler_LinearClamp

struct AmbientOcclusionFactor
{
    half indirectAmbientOcclusion;
    half directAmbientOcclusion;
};

half SampleAmbientOcclusion(float2 screenUV) { return _ScreenSpaceOcclusionTexture.SampleLevel(sampler_LinearClamp, screenUV, 0.0).r; }

AmbientOcclusionFactor CreateAmbientOcclusionFactor(float2 screenUV, half materialOcclusion)
{
#if defined(_SCREEN_SPACE_OCCLUSION) && !defined(_SURFACE_TYPE_TRANSPARENT)
    half open = saturate(1.0 - _AmbientOcclusionParam.x + SampleAmbientOcclusion(screenUV));
    AmbientOcclusionFactor factor = {min(open, materialOcclusion), lerp(1.0, open, _AmbientOcclusionParam.w)};
#else
    AmbientOcclusionFactor factor = {min(1.0, materialOcclusion), 1.0};
#endif
    return factor;
}

AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 screenUV) { return CreateAmbientOcclusionFactor(screenUV, 1.0); }

AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData pixel, SurfaceData surface)
{
    return CreateAmbientOcclusionFactor(pixel.normalizedScreenSpaceUV, surface.occlusion);
}

#endif
