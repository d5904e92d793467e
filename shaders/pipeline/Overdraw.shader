// Adds one for each surface over a pixel.
Shader "Hidden/Celadon/Overdraw"
{
    SubShader
    {
        Pass
        {
            Blend One One
            HLSLPROGRAM
            #pragma vertex PositionOnly
            #pragma fragment Fragment
            #include "Object.hlsl"

            float4 Fragment() : SV_Target { return 1.0; }
            ENDHLSL
        }
    }
}
