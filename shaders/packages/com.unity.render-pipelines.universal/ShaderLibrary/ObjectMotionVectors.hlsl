// A whole MotionVectors pass, which Celadon compiles and never draws. Use #include_with_pragmas.
#ifndef UNIVERSAL_OBJECT_MOTION_VECTORS_INCLUDED
#define UNIVERSAL_OBJECT_MOTION_VECTORS_INCLUDED

#pragma vertex vert
#pragma fragment frag
#pragma multi_compile_instancing

#include "Core.hlsl"
#include "MotionVectorsCommon.hlsl"
#include "../Shaders/CeladonCutout.hlsl"

struct Attributes
{
    float4 position : POSITION;
    float2 uv : TEXCOORD0;
    float3 positionOld : TEXCOORD4;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float4 positionCS : SV_POSITION;
    float2 uv : TEXCOORD0;
    float4 positionCSNoJitter : TEXCOORD1;
    float4 previousPositionCSNoJitter : TEXCOORD2;
};

Varyings vert(Attributes vertex)
{
    UNITY_SETUP_INSTANCE_ID(vertex);
    float3 now = TransformObjectToWorld(vertex.position.xyz);
    float4 before = CeladonMovePoint(UNITY_PREV_MATRIX_M, unity_MotionVectorsParams.x == 1.0 ? vertex.positionOld : vertex.position.xyz);
    Varyings result = {TransformWorldToHClip(now), CELADON_CUTOUT_UV(vertex.uv), CeladonMovePoint(_NonJitteredViewProjMatrix, now),
                       mul(_PrevViewProjMatrix, before)};
    return result;
}

float4 frag(Varyings pixel) : SV_Target
{
    CELADON_CUT_OUT(pixel.uv);
    return float4(CalcNdcMotionVectorFromCsPositions(pixel.positionCSNoJitter, pixel.previousPositionCSNoJitter), 0.0, 0.0);
}

#endif
