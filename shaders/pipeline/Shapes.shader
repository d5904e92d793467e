// Billboards and lines that are given no material.
Shader "Hidden/Celadon/Shapes"
{
    Properties
    {
        _BaseMap ("Base Map", 2D) = "white" {}
        _BaseColor ("Base Color", Color) = (1, 1, 1, 1)
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off
            Cull Off
            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #include "Object.hlsl"

            Texture2D _BaseMap;
            SamplerState sampler_BaseMap;
            float4 _BaseColor;

            struct Varyings
            {
                float4 position : SV_Position;
                float4 color : COLOR;
                float2 uv : TEXCOORD0;
            };

            Varyings Vertex(float3 position : POSITION, float4 color : COLOR, float2 uv : TEXCOORD0)
            {
                Varyings output = {ObjectToClip(position), color * _BaseColor, uv};
                return output;
            }

            float4 Fragment(Varyings input) : SV_Target { return input.color * _BaseMap.Sample(sampler_BaseMap, input.uv); }
            ENDHLSL
        }
    }
}
