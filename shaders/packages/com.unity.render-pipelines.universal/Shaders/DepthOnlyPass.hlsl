// A DepthOnly pass for a surface that does not move its vertices.
#ifndef UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED
#define UNIVERSAL_DEPTH_ONLY_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#include "CeladonCutout.hlsl"

struct Attributes
{
    float4 position : POSITION;
    float2 texcoord : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float2 uv : TEXCOORD0;
    float4 positionCS : SV_POSITION;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

Varyings DepthOnlyVertex(Attributes vertex)
{
    UNITY_SETUP_INSTANCE_ID(vertex);
    Varyings result = (Varyings)0;
    result.positionCS = TransformObjectToHClip(vertex.position.xyz);
    result.uv = CELADON_CUTOUT_UV(vertex.texcoord);
    return result;
}

half DepthOnlyFragment(Varyings pixel) : SV_Target
{
    CELADON_CUT_OUT(pixel.uv);
    return pixel.positionCS.z;
}

#endif
