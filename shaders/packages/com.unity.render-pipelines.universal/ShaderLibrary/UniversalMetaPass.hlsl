// The vertex stage of a Meta pass.
#ifndef UNIVERSAL_META_PASS_INCLUDED
#define UNIVERSAL_META_PASS_INCLUDED

#include "MetaInput.hlsl"

struct Attributes
{
    float4 positionOS : POSITION;
    float3 normalOS : NORMAL;
    float2 uv0 : TEXCOORD0;
    float2 uv1 : TEXCOORD1;
    float2 uv2 : TEXCOORD2;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Varyings UniversalVertexMeta(Attributes vertex)
{
    Varyings result = {UnityMetaVertexPosition(vertex.positionOS.xyz, vertex.uv1, vertex.uv2), TRANSFORM_TEX(vertex.uv0, _BaseMap)};
    return result;
}

half4 UniversalFragmentMeta(Varyings pixel, MetaInput surface) { return UnityMetaFragment(surface); }

half4 CeladonMetaFragment(half3 albedo, half3 emission)
{
    MetaInput surface = (MetaInput)0;
    surface.Albedo = albedo;
    surface.Emission = emission;
    return UnityMetaFragment(surface);
}

#endif
