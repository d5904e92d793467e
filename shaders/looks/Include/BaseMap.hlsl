// Albedo and clipping for a look with _BaseMap, _BaseColor, _VertexColor, _Cutoff and _Surface.
#ifndef CELADON_BASE_MAP_INCLUDED
#define CELADON_BASE_MAP_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/SurfaceInput.hlsl"

half4 LookAlbedo(Varyings input)
{
    return SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, TRANSFORM_TEX(input.uv, _BaseMap)) * _BaseColor * VertexTint(input, _VertexColor);
}

void LookClip(Varyings input)
{
#if defined(_ALPHATEST_ON)
    clip(LookAlbedo(input).a - _Cutoff);
#endif
}

half SurfaceAlpha(half alpha) { return IsSurfaceTypeTransparent(_Surface) ? alpha : 1.0; }

#endif
