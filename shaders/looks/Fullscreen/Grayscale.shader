// Takes the colour out of the picture, with the weights of Rec. 709.
Shader "Celadon/Fullscreen/Grayscale"
{
    Properties
    {
        _Strength ("Strength", Range(0, 1)) = 1
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            Name "Grayscale"
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

            CBUFFER_START(UnityPerMaterial)
            half _Strength;
            CBUFFER_END

            half4 Frag(Varyings input) : SV_Target
            {
                half4 color = FragNearest(input);
                return half4(lerp(color.rgb, dot(color.rgb, half3(0.2126, 0.7152, 0.0722)), _Strength), color.a);
            }
            ENDHLSL
        }
    }
}
