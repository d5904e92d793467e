// Retro vertices: snapping, affine texture warp, their stereo rules, and wind.
#ifndef CELADON_RETRO_GEOMETRY_INCLUDED
#define CELADON_RETRO_GEOMETRY_INCLUDED

#include "RetroInput.hlsl"

// InStereo says whether two eyes are being drawn. CenterClip projects a point for the eye midway between them.
#if defined(CELADON)
float4 _CeladonStereo;
float4x4 _CeladonCenterViewProjection;
bool InStereo() { return _CeladonStereo.x != 0.0; }
float4 CenterClip(float3 positionWS) { return mul(_CeladonCenterViewProjection, float4(positionWS, 1.0)); }
#elif defined(USING_STEREO_MATRICES)
bool InStereo() { return true; }
float4 CenterClip(float3 positionWS) { return mul(0.5 * (unity_StereoMatrixVP[0] + unity_StereoMatrixVP[1]), float4(positionWS, 1.0)); }
#else
bool InStereo() { return false; }
float4 CenterClip(float3 positionWS) { return TransformWorldToHClip(positionWS); }
#endif

// How much snapping (x) and warp (y) a point at this depth gets.
float2 WobbleStrengths(float eyeDepth)
{
    // What the comfort profiles keep of each: Off, Comfort, Balanced, Full.
    const float2 profiles[4] = {float2(0.0, 0.0), float2(0.25, 0.1), float2(0.6, 0.4), float2(1.0, 1.0)};
    float2 strengths = float2(_SnapStrength, _AffineStrength);
    if (_NearDistance > 0.0) strengths *= lerp(_NearStrength, 1.0, smoothstep(0.0, _NearDistance, eyeDepth));
    if (InStereo()) strengths *= profiles[uint(clamp(_StereoProfile, 0.0, 3.0))] * float2(_StereoSnapStrength, _StereoAffineStrength);
    return strengths;
}

float EyeDepth(float3 positionWS) { return -TransformWorldToView(positionWS).z; }

// Both eyes take the displacement that the centre eye would, so a vertex keeps its disparity.
void SnapVertex(inout Varyings output)
{
    float4 center = InStereo() ? CenterClip(output.positionWS) : output.positionCS;
    float2 screen = GetScaledScreenParams().xy;
    float2 cellsPerUnit = 0.5 * max(_SnapResolution, 1.0) * float2(screen.x / screen.y, 1.0);
    if (center.w > 1e-4)
    {
        float2 onGrid = (center.xy / center.w + 1.0) * cellsPerUnit;
        float2 shift = (round(onGrid) - onGrid) / cellsPerUnit;
        output.positionCS.xy += WobbleStrengths(EyeDepth(output.positionWS)).x * shift * output.positionCS.w;
    }
    // Multiplying by w cancels the rasterizer's perspective correction.
    output.affineUV = float3(output.uv, 1.0) * max(center.w, _ProjectionParams.y);
}
#define LOOK_PROJECT SnapVertex

// Shadow maps and the Meta pass have no camera, and leave affineUV at zero.
float2 WarpedUV(Varyings input)
{
    if (input.affineUV.z <= 0.0) return input.uv;
    return lerp(input.uv, input.affineUV.xy / input.affineUV.z, WobbleStrengths(EyeDepth(input.positionWS)).y);
}

// A caster snaps to a grid in the world, and backs one cell away from the light so as not to shadow its own surface.
void SnapCaster(inout Varyings output, float3 toLight)
{
    if (_ShadowSnap > 0.0) output.positionWS = (round(output.positionWS / _ShadowSnap) - toLight) * _ShadowSnap;
}
#define LOOK_DISPLACE_SHADOW SnapCaster

#if defined(RETRO_NATURE)
// Gusts roll across the world, and each vertex flutters by itself. The weight is 0 where the plant is rooted.
void BlowInWind(Attributes input, inout Varyings output)
{
    float height = (output.positionWS.y - TransformObjectToWorld(float3(0.0, 0.0, 0.0)).y) / max(_WindHeight, 1e-4);
    float weight = Sq(saturate(_WindWeight == 0.0 ? input.uv.y : _WindWeight == 1.0 ? height : input.color.a));
    float2 heading = float2(sin(radians(_WindDirection)), cos(radians(_WindDirection)));
    float time = _Time.y * _WindSpeed;
    float gust = Noise((output.positionWS.xz - heading * time) * _WindScale);
    float3 flutter = sin(time * float3(5.1, 6.7, 4.3) + 7.0 * output.positionWS.zxy);
    output.positionWS += weight * _WindStrength * (float3(heading.x, 0.0, heading.y) * (1.5 * gust - 0.25) + _WindFlutter * flutter);
}
#define LOOK_DISPLACE BlowInWind
#endif

#endif
