// The colour of the opaque scene.
#ifndef UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED
#define UNITY_DECLARE_OPAQUE_TEXTURE_INCLUDED

#include "Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DynamicScalingClamping.hlsl"

Texture2D _CameraOpaqueTexture;
SamplerState sampler_CameraOpaqueTexture;
float4 _CameraOpaqueTexture_TexelSize;

float3 SampleSceneColor(float2 uv) { return _CameraOpaqueTexture.Sample(sampler_CameraOpaqueTexture, uv).rgb; }
float3 LoadSceneColor(uint2 pixel) { return _CameraOpaqueTexture[pixel].rgb; }

#endif
