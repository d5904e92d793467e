// Stands in for URP's error shader: plain magenta.
Shader "Hidden/Universal Render Pipeline/FallbackError"
{
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "RenderType" = "Opaque" }

        Pass
        {
            HLSLPROGRAM
            #pragma vertex Place
            #pragma fragment Magenta
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

            float4 Place(float3 positionOS : POSITION) : SV_POSITION { return TransformObjectToHClip(positionOS); }
            half4 Magenta() : SV_Target { return half4(1.0, 0.0, 1.0, 1.0); }
            ENDHLSL
        }
    }
}
