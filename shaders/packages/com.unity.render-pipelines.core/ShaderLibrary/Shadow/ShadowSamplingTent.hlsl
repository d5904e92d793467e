// Tent filters over a shadow map, in bilinear fetches.
#ifndef CELADON_SHADOW_SAMPLING_TENT_INCLUDED
#define CELADON_SHADOW_SAMPLING_TENT_INCLUDED

// Along each axis, the share of a tent of radius 1 that lies before `edge`.
float2 CeladonTentShare(float2 edge)
{
    float2 inside = clamp(edge, -1.0, 1.0);
    return 0.5 + inside * (1.0 - 0.5 * abs(inside));
}

// The tent's weight over the two texels that start at `first`, and where one bilinear fetch weighs the two rightly.
void CeladonTentPair(float2 first, float2 center, float radius, out float2 weight, out float2 position)
{
    float2 end = CeladonTentShare((first + 2.0 - center) / radius);
    weight = end - CeladonTentShare((first - center) / radius);
    position = first + 0.5 + (end - CeladonTentShare((first + 1.0 - center) / radius)) / weight;
}

// `size` holds the map's reciprocal size and its size.
#define CELADON_TENT_SAMPLES(Name, pairs) \
    void Name(float4 size, float2 uv, out float weights[pairs * pairs], out float2 uvs[pairs * pairs]) \
    { \
        float2 center = uv * size.zw; \
        [unroll] for (int fetch = 0; fetch < pairs * pairs; fetch++) \
        { \
            float2 weight, position; \
            CeladonTentPair(floor(center + 0.5) - pairs + 2.0 * float2(fetch % pairs, fetch / pairs), center, pairs - 0.5, weight, position); \
            weights[fetch] = weight.x * weight.y; \
            uvs[fetch] = position * size.xy; \
        } \
    }
CELADON_TENT_SAMPLES(SampleShadow_ComputeSamples_Tent_3x3, 2)
CELADON_TENT_SAMPLES(SampleShadow_ComputeSamples_Tent_5x5, 3)
CELADON_TENT_SAMPLES(SampleShadow_ComputeSamples_Tent_7x7, 4)

#endif
