// Keeps a UV inside the used part of a render target.
#ifndef UNITY_DYNAMIC_SCALING_CLAMPING_INCLUDED
#define UNITY_DYNAMIC_SCALING_CLAMPING_INCLUDED

float2 ClampUV(float2 uv, float2 texel, float margin, float2 used) { return min(uv, used - texel * margin); }
float2 ClampUV(float2 uv, float2 texel, float margin) { return ClampUV(uv, texel, margin, _RTHandleScale.xy); }
float2 ClampAndScaleUV(float2 uv, float2 texel, float margin, float2 used) { return used * ClampUV(uv, texel, margin, 1.0); }
float2 ClampAndScaleUV(float2 uv, float2 texel, float margin) { return ClampAndScaleUV(uv, texel, margin, _RTHandleScale.xy); }
float2 ClampUVForBilinear(float2 uv, float2 texel) { return ClampUV(uv, texel, 0.5); }
float2 ClampUVForBilinear(float2 uv) { return ClampUV(uv, _ScreenSize.zw, 0.5); }
float2 ClampAndScaleUVForBilinear(float2 uv, float2 texel) { return ClampAndScaleUV(uv, texel, 0.5); }
float2 ClampAndScaleUVForBilinear(float2 uv) { return ClampAndScaleUV(uv, _ScreenSize.zw, 0.5); }
float2 ClampAndScaleUVForPoint(float2 uv) { return ClampAndScaleUV(uv, 0.0, 0.0); }

#endif
