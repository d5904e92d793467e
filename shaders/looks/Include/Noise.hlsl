// Noise that needs no texture, and is the same on every device.
#ifndef CELADON_NOISE_INCLUDED
#define CELADON_NOISE_INCLUDED

// A number in 0..1 for each of four lattice points.
float4 LatticeValues(uint4 keys)
{
    keys = (keys ^ (keys >> 15)) * 0x2C1B3C6Du;
    keys = (keys ^ (keys >> 13)) * 0x297A2D39u;
    return float4(asint(keys >> 8)) / 16777216.0;
}

// The values at the corners of one square of the lattice.
float4 SquareValues(float3 cell)
{
    const uint3 stride = uint3(0x8DA6B343u, 0xD8163841u, 0xCB1AB31Fu);
    uint3 along = asuint(int3(cell)) * stride;
    return LatticeValues(along.x + along.y + along.z + uint4(0u, stride.x, stride.y, stride.x + stride.y));
}

// x is smooth noise in 0..1, and yz its gradient.
float3 NoiseWithSlope(float2 position)
{
    float2 t = frac(position);
    float2 eased = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
    float4 corners = SquareValues(float3(floor(position), 0.0));
    float2 rows = lerp(corners.xz, corners.yw, eased.x);
    float2 columns = lerp(corners.xy, corners.zw, eased.y);
    return float3(lerp(rows.x, rows.y, eased.y), 30.0 * Sq(t - t * t) * float2(columns.y - columns.x, rows.y - rows.x));
}

float Noise(float2 position) { return NoiseWithSlope(position).x; }

float Noise(float3 position)
{
    float3 cell = floor(position);
    float3 eased = smoothstep(0.0, 1.0, position - cell);
    float4 corners = lerp(SquareValues(cell), SquareValues(cell + float3(0.0, 0.0, 1.0)), eased.z);
    float2 rows = lerp(corners.xz, corners.yw, eased.x);
    return lerp(rows.x, rows.y, eased.y);
}

// Two octaves, each turned so that the lattice does not line up with a model's faces.
float RoughNoise(float3 position)
{
    const float3x3 turn = float3x3(2, -1, 2, 2, 2, -1, -1, 2, 2) / 3.0;
    float3 turned = mul(turn, position);
    return lerp(Noise(turned), Noise(2.3 * mul(turned.zyx, turn) + 17.0), 0.3);
}

// The 4x4 ordered-dither threshold of a pixel, strictly between 0 and 1.
float BayerThreshold(uint2 pixel)
{
    uint crossed = pixel.x ^ pixel.y;
    return (8u * (crossed & 1u) + 4u * (pixel.y & 1u) + (crossed & 2u) + ((pixel.y >> 1) & 1u) + 0.5) / 16.0;
}

// Rounds a linear colour to `levels` evenly spaced sRGB values a channel.
half3 Posterize(half3 color, float levels, float dither, uint2 pixel)
{
    float steps = max(levels - 1.0, 1.0);
    return SRGBToLinear(floor(LinearToSRGB(max(color, 0.0)) * steps + lerp(0.5, BayerThreshold(pixel), dither)) / steps);
}

#endif
