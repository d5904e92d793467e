typedef float3 Colour;
namespace tools { float twice(float x, float by = 2) { return x * by; } }
struct Light { Colour colour; row_major float3x4 place; half power[2]; float sum() { return power[0] + power[1]; } };
cbuffer Frame : register(b0) { float4x4 transform : packoffset(c0); Light lights[2] : packoffset(c4); }
Texture2D<float4> map; TextureCube sky; Texture2DArray layers; Texture2DMS<float> many; Texture2D shadow;
SamplerState sampler_LinearClamp; SamplerComparisonState compare; sampler2D old;
static const int2 steps[] = {1, 2, {3, 4}};
static float total; uint flags = 3;
struct Varyings { float4 position : SV_Position; centroid float2 uv : TEXCOORD0; nointerpolation uint id : ID; };
Varyings vertex(float3 position : POSITION, uint id : SV_VertexID) {
    Varyings o = (Varyings)0;
    o.position = mul(transform, float4(position, 1)) + transform._m00_m11_m22_m33;
    o.uv.yx = steps[id & 1];
    return o;
}
void split(float4 v, out float a, inout min16float2 b) { a = v[flags]; b += v.zw; if (a > 1) return; total++; }
float4 fragment(Varyings i, bool front : SV_IsFrontFace, out float depth : SV_Depth) : SV_Target {
    float4 c = map.Sample(sampler_LinearClamp, i.uv, int2(1, 0)) + tex2D(old, i.uv) + many.Load(0, 1);
    c += sky.SampleLevel(sampler_LinearClamp, c.xyz, 0) * layers.GatherRed(sampler_LinearClamp, c.xyz);
    min16float2 b = 0;
    split(c, depth, b);
    [loop] for (int k = 0; k < 2; k++) { if (c.a < 0) continue; c.rgb += lights[k].colour * lights[k].sum(); if (front) break; }
    do { c = frac(c) % 3; } while (any(c > 2) && total < 4);
    switch (i.id) { case 0: case 1: discard; break; default: c.x = asfloat(flags << 2 ^ ~i.id); break; }
    clip(shadow.SampleCmpLevelZero(compare, i.uv, ddx(c.x)) - determinant((float2x2)transform));
    return front ? lerp(c, tools::twice(b.x), 0.5h) : saturate(-c.wzyx);
}
