// The rendering layers of the opaque scene.
#ifndef UNITY_DECLARE_RENDERING_LAYER_TEXTURE_INCLUDED
#define UNITY_DECLARE_RENDERING_LAYER_TEXTURE_INCLUDED

#include "Core.hlsl"

Texture2D _CameraRenderingLayersTexture;
#define sampler_CameraRenderingLayersTexture sampler_PointClamp

uint SampleSceneRenderingLayer(float2 uv) { return DecodeMeshRenderingLayer(_CameraRenderingLayersTexture.Sample(sampler_PointClamp, uv).r); }
uint LoadSceneRenderingLayer(uint2 pixel) { return DecodeMeshRenderingLayer(_CameraRenderingLayersTexture[pixel].r); }

#endif
