// Every kind of declaration and statement that the checker accepts, once.
typedef row_major float3x4 Bone;
typedef struct Fog { float3 colour; float density; } Fog;
static const int COUNT = 2 * (1 << 1);
static const float2 OFFSETS[] = {{0, 1}, float2(2, 3), 4, 5};

cbuffer PerFrame : register(b1) {
    Bone bones[COUNT] : packoffset(c0);
    float exposure : packoffset(c12.y);
    Texture2D<half4> inside;
};
Fog fog;
float4 tint : COLOR < string UIName = "Ti" "nt"; float UIMax = 2; > = {1, 0.5, 0.25, 1};
Matrix World;
texture Picture;
sampler2D picture : register(ps, s2) = sampler_state { Texture = <Picture>; AddressU = Clamp; };
SamplerState nearest { Filter = MIN_MAG_MIP_POINT; };
Texture2DMS<float, 4> depths;
RWTexture2D<unorm float4> target : register(u1, space2);
RWStructuredBuffer<Fog> fogs;
RWByteAddressBuffer bytes;
groupshared uint total;

namespace Shapes {
struct Circle {
    static const float TAU = 6.25;
    float radius;
    float Around() { return TAU * radius; }
    void Grow(float by);
    static Circle Unit() { Circle unit = {1}; return unit; }
};
namespace Flat { float Area(Circle circle) { return circle.Around() * circle.radius / 2; } }
}
void Shapes::Circle::Grow(float by) { this.radius += by; }
struct Ring : Shapes::Circle { unsigned int segments; };

float Later(float x, float scale = 2);
void Split(float2 value, out float first, inout int second) { first = value.x; second += value.y; }

[numthreads(COUNT, 1, 1)]
void Count(uint3 id : SV_DispatchThreadID) {
    uint before, width, height;
    InterlockedAdd(total, 1, before);
    bytes.InterlockedMax(0, before);
    target.GetDimensions(width, height);
    target[id.xy] = inside.mips[1][id.xy] + depths.sample[0][id.xy];
    fogs[id.x].density++;
}

float4 main(centroid float2 uv : TEXCOORD0) : SV_Target {
    Ring ring = (Ring)0;
    Shapes::Circle circle = Shapes::Circle::Unit();
    circle.Grow(ring.Around());
    vector<float, 3> sum = Shapes::Flat::Area(circle).xxx;
    static float first = uv.x;
    [unroll] for (int i = 0, n = 3; i < n; ++i) sum += bones[i]._m00_m11_m22 * OFFSETS[i].y;
    for (int i = 0; ; i++) if (i > 2) break; else continue;
    do Split(uv, first, i); while (false);
    switch (i) {
    case 0:
    case COUNT: discard;
    default: { sum = uv.x > 0 ? sum : -sum; break; }
    }
    tint.a = Later(fog.density);
    return tex2D(picture, uv) * tint + mul(float4(sum, 1), World) + inside.Sample(nearest, uv, int2(1, 0));
}

float Later(float x, float scale) { return x * scale; }

technique Draw < int Order = 1; > {
    pass First { ColorWriteEnable[1] = Red | Green; PixelShader = compile ps_3_0 main(); }
    pass { SetPixelShader(CompileShader(ps_4_0, main())); SetGeometryShader(NULL); }
}
