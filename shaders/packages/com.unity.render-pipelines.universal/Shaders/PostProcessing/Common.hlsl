// What post-processing passes share, on top of the full-screen triangle.
#ifndef UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED
#define UNIVERSAL_POSTPROCESSING_COMMON_INCLUDED

#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

#if defined(_USE_FAST_SRGB_LINEAR_CONVERSION)
#define CELADON_CHOSEN_SRGB(T) T GetSRGBToLinear(T color) { return FastSRGBToLinear(color); } T GetLinearToSRGB(T color) { return FastLinearToSRGB(color); }
#else
#define CELADON_CHOSEN_SRGB(T) T GetSRGBToLinear(T color) { return SRGBToLinear(color); } T GetLinearToSRGB(T color) { return LinearToSRGB(color); }
#endif
CELADON_CHOSEN_SRGB(float3) CELADON_CHOSEN_SRGB(float4)

#if defined(_TONEMAP_ACES)
half GetLuminance(half3 color) { return AcesLuminance(color); }
half3 ApplyTonemap(half3 color) { return saturate(AcesTonemap(unity_to_ACES(color))); }
#else
half GetLuminance(half3 color) { return Luminance(color); }
#if defined(_TONEMAP_NEUTRAL)
half3 ApplyTonemap(half3 color) { return saturate(NeutralTonemap(color)); }
#else
half3 ApplyTonemap(half3 color) { return saturate(color); }
#endif
#endif

half3 ApplyVignette(half3 color, float2 uv, float2 center, float intensity, float roundness, float smoothness, half3 tint)
{
    float away = intensity * length((uv - center) * float2(roundness, 1.0));
    return color * lerp(tint, 1.0, pow(saturate(1.0 - Sq(away)), smoothness));
}

#endif
