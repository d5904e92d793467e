// Three amounts of work to time against one another:
// celadon cost examples/shaders/Arithmetic.shader --keywords _ --keywords SINES --keywords WIDE_SINES
Shader "Examples/Arithmetic"
{
    Properties
    {
        _Gain ("Gain", Float) = 0.99
    }
    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent" }
        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off

            HLSLPROGRAM
            #pragma vertex Vertex
            #pragma fragment Fragment
            #pragma multi_compile_local _ SINES WIDE_SINES
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

            CBUFFER_START(UnityPerMaterial)
                float _Gain;
            CBUFFER_END

            float4 Vertex(float3 positionOS : POSITION) : SV_POSITION
            {
                return TransformObjectToHClip(positionOS);
            }

            // Each step needs the one before, and the first needs the pixel, so that no compiler can drop any.
            half4 Fragment(float4 positionCS : SV_POSITION) : SV_Target
            {
                float4 value = frac(positionCS.xyxy * float4(0.011, 0.013, 0.017, 0.019));
                [unroll] for (int i = 0; i < 64; i++)
                {
                #if defined(WIDE_SINES)
                    value = sin(value);
                #elif defined(SINES)
                    value.x = sin(value.x);
                #else
                    value.x = value.x * _Gain + value.y;
                #endif
                }
                return value;
            }
            ENDHLSL
        }
    }
}
