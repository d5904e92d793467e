// The camera's normals texture as a picture: n * 0.5 + 0.5, transparent where nothing wrote one.
Shader "Hidden/Celadon/ShowNormals"
{
    SubShader
    {
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"

            float4 Frag(Varyings input) : SV_Target
            {
                float3 normal = SampleSceneNormals(input.texcoord);
                return dot(normal, normal) > 0.01 ? float4(normal * 0.5 + 0.5, 1.0) : 0.0;
            }
            ENDHLSL
        }
    }
}
