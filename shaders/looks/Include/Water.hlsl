// Celadon/Water: a transparent surface that reads the depth of what lies under it.
#ifndef CELADON_WATER_INCLUDED
#define CELADON_WATER_INCLUDED

#include "Look.hlsl"
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
#include "Noise.hlsl"

CBUFFER_START(UnityPerMaterial)
half4 _ShallowColor, _DeepColor, _FoamColor, _FresnelColor, _HighlightColor;
float4 _RippleScroll;
float _DepthDistance, _Caustics, _RippleScale, _RippleStrength, _RippleNoise, _ShoreCalm, _FoamWidth, _FoamScale;
float _WaveHeight, _WaveLength, _WaveSpeed, _WaveDirection, _FresnelPower, _Streaks, _HighlightSize, _TimeScale, _TimeOffset;
CBUFFER_END

TEXTURE2D(_NormalMap);
SAMPLER(sampler_NormalMap);

float WaterTime() { return _Time.y * _TimeScale + _TimeOffset; }

// Three sine waves that cross. x is their height, and yz its exact gradient.
float3 Waves(float2 position)
{
    const float3 shares = float3(0.55, 0.3, 0.15);
    float3 headings = radians(_WaveDirection + float3(0.0, 52.0, -67.0));
    float3 numbers = TWO_PI / (max(_WaveLength, 1e-3) * float3(1.0, 0.61, 0.37));
    float3 alongX = numbers * sin(headings), alongZ = numbers * cos(headings);
    // As in deep water, a wave's frequency goes with the root of its wave number.
    float3 phases = alongX * position.x + alongZ * position.y - sqrt(numbers) * _WaveSpeed * WaterTime();
    float3 rates = shares * cos(phases);
    return _WaveHeight * float3(dot(shares, sin(phases)), dot(rates, alongX), dot(rates, alongZ));
}

void RaiseWaves(Attributes input, inout Varyings output) { output.positionWS.y += Waves(output.positionWS.xz).x; }
#define LOOK_DISPLACE RaiseWaves

// One scrolled layer's normal, with Z up: the map's, tilted further by noise so that no map is needed.
half3 RippleLayer(float2 position, float2x2 turn, float2 scroll)
{
    float2 uv = mul(turn, position + scroll * WaterTime()) * _RippleScale;
    half3 mapped = UnpackNormal(SAMPLE_TEXTURE2D(_NormalMap, sampler_NormalMap, uv));
    half3 layer = BlendNormal(mapped, half3(-0.5 * _RippleNoise * NoiseWithSlope(4.0 * uv).yz, 1.0));
    return half3(mul(layer.xy, turn) * rsqrt(determinant(turn)), layer.z);
}

float3 WaterNormal(float2 position, half liveliness)
{
    half3 ripples = BlendNormal(RippleLayer(position, float2x2(0.8, 0.6, -0.6, 0.8), _RippleScroll.xy),
                                RippleLayer(position, float2x2(1.7, -0.8, 0.8, 1.7), _RippleScroll.zw));
    float2 tilt = liveliness * (_RippleStrength * ripples.xy / ripples.z - Waves(position).yz);
    return normalize(float3(tilt.x, 1.0, tilt.y));
}

// A solid line at the shore, then lines that roll in and that noise eats away.
half Foam(float2 position, float depth)
{
    float shore = 1.0 - depth / max(_FoamWidth, 1e-4);
    float noise = RoughNoise(float3(position * _FoamScale, 0.4 * WaterTime()));
    float rolling = 0.5 + 0.5 * sin(16.0 * shore - 1.5 * WaterTime());
    return smoothstep(0.0, 0.04, shore * (0.3 + 0.7 * max(rolling * rolling, Pow4(shore * shore))) - 0.8 * noise) * step(1e-4, _FoamWidth);
}

// Bright threads on the bed, where two drifting fields of noise are equal.
half Caustics(float2 bed)
{
    float2 drift = 0.25 * WaterTime();
    float2 turned = mul(float2x2(0.8, 0.6, -0.6, 0.8), bed);
    return Pow4(saturate(1.0 - 4.0 * abs(Noise(2.6 * turned + drift) - Noise(3.1 * bed.yx - drift))));
}

void LookClip(Varyings input) {}

half4 LookShade(Varyings input, bool front)
{
    // Depth is measured straight down from world positions, so neither the view angle nor the projection matters.
    float2 screenUV = GetNormalizedScreenSpaceUV(input.positionCS);
    float bedDepth = SampleSceneDepth(screenUV);
#if !UNITY_REVERSED_Z
    bedDepth = lerp(UNITY_NEAR_CLIP_VALUE, 1.0, bedDepth);
#endif
    float3 bed = ComputeWorldSpacePosition(screenUV, bedDepth, UNITY_MATRIX_I_VP);
    float depth = abs(input.positionWS.y - bed.y);
    half deep = 1.0 - exp(-3.0 * depth / max(_DepthDistance, 1e-4));

    InputData inputData = PixelInputs(input, WaterNormal(input.positionWS.xz, lerp(1.0 - _ShoreCalm, 1.0, deep)));
    half3 normal = inputData.normalWS, view = inputData.viewDirectionWS;
    Light sun = Masked(GetMainLight(inputData.shadowCoord, inputData.positionWS, inputData.shadowMask));
    half3 sunlight = sun.color * sun.distanceAttenuation * sun.shadowAttenuation;
    half3 lighting = inputData.bakedGI + LightingLambert(sunlight, sun.direction, normal);
    FOR_EACH_EXTRA_LIGHT(lighting += LightingLambert(light.color, light.direction, normal) * light.distanceAttenuation * light.shadowAttenuation)

    // Layers go on one over another, with premultiplied alpha.
    half4 body = lerp(_ShallowColor, _DeepColor, deep);
    half4 color = half4(body.rgb * lighting, 1.0) * body.a;
    color.rgb += sunlight * _Caustics * Caustics(bed.xz) * deep * (1.0 - deep) * (1.0 - body.a);
    // Ripples that lean far enough from the eye catch the sky in a crisp streak.
    half streak = smoothstep(0.055, 0.07, abs(view.y) - dot(normal, view));
    half fresnel = _FresnelColor.a * lerp(pow(1.0 - saturate(dot(normal, view)), _FresnelPower), 1.0, streak * _Streaks);
    color = lerp(color, half4(_FresnelColor.rgb * saturate(lighting), 1.0), fresnel);
    half glint = SinFromCos(saturate(dot(normal, SafeNormalize(sun.direction + view))));
    color.rgb += _HighlightColor.rgb * sunlight * (1.0 - smoothstep(0.7 * _HighlightSize, _HighlightSize + 1e-5, glint));
    color = lerp(color, half4(_FoamColor.rgb * lighting, 1.0), _FoamColor.a * Foam(input.positionWS.xz, depth));
    return half4(color.rgb / max(color.a, 1e-3), color.a);
}

#include "Passes.hlsl"

#endif
