// Normal maps, and values squeezed into fewer bits.
#ifndef UNITY_PACKING_INCLUDED
#define UNITY_PACKING_INCLUDED

float3 UnpackNormalRGB(float4 texel, float scale = 1.0) { return (2.0 * texel.rgb - 1.0) * float3(scale, scale, 1.0); }
float3 UnpackNormalRGBNoScale(float4 texel) { return UnpackNormalRGB(texel); }

float3 UnpackNormalAG(float4 texel, float scale = 1.0)
{
    float2 tilt = 2.0 * texel.ag - 1.0;
    return float3(tilt * scale, max(sqrt(saturate(1.0 - dot(tilt, tilt))), 1e-16));
}

// X is in red or in alpha, and the other of the two holds 1.
float3 UnpackNormalMapRGorAG(float4 texel, float scale = 1.0) { return UnpackNormalAG(float4(texel.rgb, texel.r * texel.a), scale); }
float3 UnpackNormalScale(float4 texel, float scale) { return UnpackNormalMapRGorAG(texel, scale); }
float3 UnpackNormal(float4 texel) { return UnpackNormalMapRGorAG(texel); }

float2 CeladonSignOrOne(float2 value) { return 1.0 - 2.0 * float2(value < 0.0); }

// The unit sphere as an octahedron, unfolded onto the square -1..1.
float2 PackNormalOctQuadEncode(float3 normal)
{
    float3 onFace = normal / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-6);
    return onFace.z >= 0.0 ? onFace.xy : (1.0 - abs(onFace.yx)) * CeladonSignOrOne(onFace.xy);
}

float3 UnpackNormalOctQuadEncode(float2 square)
{
    float height = 1.0 - abs(square.x) - abs(square.y);
    return normalize(float3(square + min(height, 0.0) * CeladonSignOrOne(square), height));
}

// Two 12-bit fractions: their low bytes, then both high nibbles.
float3 PackFloat2To888(float2 fractions)
{
    uint2 bits = uint2(fractions * 4095.5);
    return float3(bits & 0xFFu, (bits.x >> 8) + 16u * (bits.y >> 8)) / 255.0;
}

float2 Unpack888ToFloat2(float3 color)
{
    uint3 bytes = uint3(color * 255.5);
    return (bytes.xy + 256u * uint2(bytes.z & 0xFu, bytes.z >> 4)) / 4095.0;
}

float PackInt(uint value, uint bitCount) { return saturate(value / (exp2(bitCount) - 1.0)); }
uint UnpackInt(float fraction, uint bitCount) { return uint(fraction * (exp2(bitCount) - 1.0) + 0.5); }
float PackByte(uint value) { return PackInt(value, 8u); }
uint UnpackByte(float fraction) { return UnpackInt(fraction, 8u); }
uint PackFloatToUInt(float fraction, uint first, uint bitCount) { return UnpackInt(fraction, bitCount) << first; }
float UnpackUIntToFloat(uint bits, uint first, uint bitCount) { return PackInt(BitFieldExtract(bits, first, bitCount), bitCount); }
float4 UnpackFromR8G8B8A8(uint bits) { return ((bits >> uint4(0, 8, 16, 24)) & 0xFFu) / 255.0; }

float2 PackFloatToR8G8(float fraction)
{
    uint bits = UnpackInt(fraction, 16u);
    return float2(bits & 0xFFu, bits >> 8) / 255.0;
}

float UnpackFloatFromR8G8(float2 color) { return PackInt(UnpackByte(color.x) + 256u * UnpackByte(color.y), 16u); }

// One byte as `count` bands: the integer picks the band, and the fraction is the place within it.
float PackFloatInt8bit(float fraction, uint index, float count)
{
    float band = 256.0 / count;
    return (index * band + fraction * (band - 1.0)) / 255.0;
}

void UnpackFloatInt8bit(float value, float count, out float fraction, out uint index)
{
    float band = 256.0 / count;
    index = uint((value * 255.0 + 0.5) / band);
    fraction = saturate((value * 255.0 - index * band) / (band - 1.0));
}

// Half floats without their signs and low bits: red in the top 11 bits, blue in the bottom 10.
uint PackToR11G11B10f(float3 color)
{
    uint3 fields = ((f32tof16(color) & 0x7FFFu) >> uint3(4, 4, 5)) << uint3(21, 10, 0);
    return fields.r | fields.g | fields.b;
}

float3 UnpackFromR11G11B10f(uint bits)
{
    return f16tof32(((bits >> uint3(21, 10, 0)) & uint3(0x7FF, 0x7FF, 0x3FF)) << uint3(4, 4, 5));
}

#endif
