// Cubic B-spline filtering in four bilinear fetches.
#ifndef UNITY_FILTERING_INCLUDED
#define UNITY_FILTERING_INCLUDED

// Along each axis, the weight of each pair of texels and where to fetch it, from the texel's centre.
void BicubicFilter(float2 t, out float2 weights[2], out float2 offsets[2])
{
    float2 s = 1.0 - t;
    weights[1] = (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0;
    weights[0] = 1.0 - weights[1];
    offsets[0] = -s * s * s / (6.0 * weights[0]);
    offsets[1] = 1.0 + t * t * t / (6.0 * weights[1]);
}

// `size` holds the texture's size and its reciprocal.
float4 SampleTexture2DBicubic(TEXTURE2D_PARAM(map, state), float2 uv, float4 size, float2 limit, uint slice)
{
    float2 texel = uv * size.xy - 0.5;
    float2 weights[2], offsets[2];
    BicubicFilter(frac(texel), weights, offsets);
    float4 sum = 0.0;
    [unroll] for (int corner = 0; corner < 4; corner++)
    {
        int column = corner & 1, row = corner >> 1;
        float2 at = (floor(texel) + 0.5 + float2(offsets[column].x, offsets[row].y)) * size.zw;
        sum += weights[column].x * weights[row].y * SAMPLE_TEXTURE2D_LOD(map, state, min(at, limit), 0.0);
    }
    return sum;
}

#endif
