// The world-space normals of the opaque scene.
#ifndef UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED
#define UNITY_DECLARE_NORMALS_TEXTURE_INCLUDED

#include "Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DynamicScalingClamping.hlsl"

Texture2D _CameraNormalsTexture;
float4 _CameraNormalsTexture_TexelSize;
#define sampler_CameraNormalsTexture sampler_PointClamp

float3 CeladonDecodeSceneNormal(float4 texel)
{
#if defined(_GBUFFER_NORMALS_OCT)
    return UnpackNormalOctQuadEncode(2.0 * Unpack888ToFloat2(texel.rgb) - 1.0);
#else
    return texel.xyz;
#endif
}

float3 SampleSceneNormals(float2 uv, SamplerState state) { return CeladonDecodeSceneNormal(_CameraNormalsTexture.Sample(state, uv)); }
float3 SampleSceneNormals(float2 uv) { return SampleSceneNormals(uv, sampler_PointClamp); }
float3 LoadSceneNormals(uint2 pixel) { return CeladonDecodeSceneNormal(_CameraNormalsTexture[pixel]); }

#endif
