// Celadon/Toon: two flat tones, a hard highlight and a rim.
#ifndef CELADON_TOON_INCLUDED
#define CELADON_TOON_INCLUDED

#include "Look.hlsl"

CBUFFER_START(UnityPerMaterial)
float4 _BaseMap_ST;
half4 _BaseColor, _EmissionColor, _ShadowTint, _HighlightColor, _RimColor;
half _VertexColor, _Cutoff, _Surface;
half _BandOffset, _BandSmoothness, _AmbientStrength, _Overbright, _FalloffBands, _HighlightSize, _RimWidth;
OUTLINE_PROPERTIES
CBUFFER_END

#include "BaseMap.hlsl"

// 0 below `edge` and 1 above it, with a blur of _BandSmoothness.
half Band(half value, half edge, half scale = 1.0)
{
    half blur = max(_BandSmoothness * scale, 1e-5);
    return smoothstep(edge - blur, edge + blur, value);
}

// 1 on the lit side. A cast shadow gets the same edge, and so the same tone, as the side that faces away.
half LitSide(Light light, half3 normal)
{
    half halfLambert = 0.5 + 0.5 * dot(normal, light.direction);
    return Band(halfLambert, 0.5 + _BandOffset) * Band(light.shadowAttenuation, 0.5, 16.0);
}

// A flat tone has no shading to survive overexposure, so light above 1 counts only in part.
half3 Tamed(half3 light)
{
    half peak = max(Max3(light.r, light.g, light.b), 1.0);
    return light * lerp(1.0 / peak, 1.0, _Overbright);
}

half3 Highlight(Light light, InputData pixel)
{
    half facing = dot(pixel.normalWS, SafeNormalize(light.direction + pixel.viewDirectionWS));
    return _HighlightColor.rgb * Band(_HighlightSize, SinFromCos(saturate(facing))) * step(1e-4, _HighlightSize);
}

half3 ExtraLight(Light light, InputData pixel, half3 albedo)
{
    // Each ring of a lamp's pool is half as bright as the one inside it.
    float reach = light.distanceAttenuation;
    if (_FalloffBands != 0.0 && reach > 0.0) reach = exp2(round(log2(reach)));
    return Tamed(light.color * reach) * LitSide(light, pixel.normalWS) * (albedo + Highlight(light, pixel));
}

half4 LookShade(Varyings input, bool front)
{
    half4 base = LookAlbedo(input);
    InputData inputData = PixelInputs(input, FacingNormal(input, front));
    Light sun = Masked(GetMainLight(inputData.shadowCoord, inputData.positionWS, inputData.shadowMask));
    half3 sunlight = Tamed(sun.color * sun.distanceAttenuation);
    half lit = LitSide(sun, inputData.normalWS);

    // Ambient light is averaged over all directions to keep the shade flat. In the sun, the albedo shows as painted.
    half3 ambient = _AmbientStrength * SampleSH(half3(0.0, 0.0, 0.0));
    half3 shade = _ShadowTint.rgb * sunlight + ambient * GetScreenSpaceAmbientOcclusion(inputData.normalizedScreenSpaceUV).indirectAmbientOcclusion;
    half3 color = base.rgb * lerp(shade, max(shade, sunlight), lit);

    // The rim narrows to nothing as the surface turns from the sun.
    half grazing = 1.0 - saturate(dot(inputData.normalWS, inputData.viewDirectionWS));
    half rimWidth = _RimWidth * sqrt(saturate(dot(inputData.normalWS, sun.direction)));
    half3 rim = _RimColor.rgb * lerp(base.rgb, 1.0, 0.5) * Band(grazing, 1.0 - rimWidth) * step(1e-4, _RimWidth);
    color += lit * sunlight * max(rim, Highlight(sun, inputData));

    FOR_EACH_EXTRA_LIGHT(color += ExtraLight(light, inputData, base.rgb))
    color += SampleEmission(TRANSFORM_TEX(input.uv, _BaseMap), _EmissionColor.rgb, TEXTURE2D_ARGS(_EmissionMap, sampler_EmissionMap));
    return half4(color, SurfaceAlpha(base.a));
}

#include "Outline.hlsl"

#endif
