// The raw depth of the opaque scene.
#ifndef UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED
#define UNITY_DECLARE_DEPTH_TEXTURE_INCLUDED

#include "Core.hlsl"
#include "Packages/com.unity.render-pipelines.core/ShaderLibrary/DynamicScalingClamping.hlsl"

Texture2D _CameraDepthTexture;
#if UNITY_VERSION >= 202320 // Shaders for earlier versions declare it themselves.
float4 _CameraDepthTexture_TexelSize;
#endif
#define sampler_CameraDepthTexture sampler_PointClamp

float SampleSceneDepth(float2 uv, SamplerState state) { return _CameraDepthTexture.Sample(state, uv).r; }
float SampleSceneDepth(float2 uv) { return SampleSceneDepth(uv, sampler_PointClamp); }
float LoadSceneDepth(uint2 pixel) { return _CameraDepthTexture[pixel].r; }

#endif
