// Alpha clipping for the shared passes. Only a shader with _ALPHATEST_ON needs to have a base map.
#ifndef CELADON_CUTOUT_INCLUDED
#define CELADON_CUTOUT_INCLUDED

#if defined(LOD_FADE_CROSSFADE)
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/LODCrossFade.hlsl"
#endif

#if defined(_ALPHATEST_ON)
#define CELADON_CUTOUT_UV(uv) TRANSFORM_TEX(uv, _BaseMap)
#define CELADON_CUT_OUT(uv) Alpha(SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, uv).a, _BaseColor, _Cutoff)
#else
#define CELADON_CUTOUT_UV(uv) (uv)
#define CELADON_CUT_OUT(uv)
#endif

#endif
