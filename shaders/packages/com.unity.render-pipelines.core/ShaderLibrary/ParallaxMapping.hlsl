// One-step parallax from a height map.
#ifndef UNIVERSAL_PARALLAX_MAPPING_INCLUDED
#define UNIVERSAL_PARALLAX_MAPPING_INCLUDED

half3 GetViewDirectionTangentSpace(half4 tangentWS, half3 normalWS, half3 viewWS)
{
    half3 bitangentWS = cross(normalWS, tangentWS.xyz) * (tangentWS.w > 0.0 ? 1.0 : -1.0);
    return half3(dot(tangentWS.xyz, viewWS), dot(bitangentWS, viewWS), dot(normalWS, viewWS)) / length(normalWS);
}

// The 0.42 limits the offset at grazing angles.
half2 ParallaxOffset1Step(half height, half amplitude, half3 viewTS)
{
    half3 toEye = normalize(viewTS);
    return toEye.xy * (amplitude * (height - 0.5) / (toEye.z + 0.42));
}

float2 ParallaxMappingChannel(TEXTURE2D_PARAM(map, state), half3 viewTS, half amplitude, float2 uv, int channel)
{
    return ParallaxOffset1Step(SAMPLE_TEXTURE2D(map, state, uv)[channel], amplitude, viewTS);
}

float2 ParallaxMapping(TEXTURE2D_PARAM(map, state), half3 viewTS, half amplitude, float2 uv)
{
    return ParallaxMappingChannel(map, state, viewTS, amplitude, uv, 1);
}

#endif
