// Ink lines on silhouettes and creases. It needs the depth and normals textures.
Shader "Celadon/Fullscreen/EdgeOutline"
{
    Properties
    {
        _EdgeColor ("Colour and opacity", Color) = (0.11, 0.09, 0.16, 1)
        [IntRange] _Thickness ("Width in pixels", Range(1, 8)) = 1
        _DepthThreshold ("Step in depth that makes a line, as a share of the distance", Range(0.001, 0.2)) = 0.015
        _CreaseAngle ("Angle between faces that makes a line, in degrees", Range(5, 180)) = 40
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" "CeladonNeeds" = "Depth Normals" }
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            Name "EdgeOutline"
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareDepthTexture.hlsl"
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/DeclareNormalsTexture.hlsl"

            CBUFFER_START(UnityPerMaterial)
            half4 _EdgeColor;
            float _Thickness, _DepthThreshold, _CreaseAngle;
            CBUFFER_END

            float EyeDepth(float raw) { return IsPerspectiveProjection() ? LinearEyeDepth(raw, _ZBufferParams) : LinearDepthToEyeDepth(raw); }

            bool IsEdgeAlong(float2 uv, float2 stride)
            {
                if (any(uv - stride < 0.0) || any(uv + stride > 1.0)) return false;
                float here = SampleSceneDepth(uv), before = SampleSceneDepth(uv - stride), after = SampleSceneDepth(uv + stride);
                if (here == UNITY_RAW_FAR_CLIP_VALUE) return false;

                // Raw depth is linear across a flat face at any slant, so there it equals the mean of its neighbours.
                // Only the nearer side of a step gets the line.
                float scale = IsPerspectiveProjection() ? EyeDepth(here) : 2.0 * unity_OrthoParams.y;
                float behind = 2.0 * (EyeDepth(0.5 * (before + after)) - EyeDepth(here)) / scale;
                if (abs(behind) > _DepthThreshold) return behind > 0.0;
                return after != UNITY_RAW_FAR_CLIP_VALUE && dot(SampleSceneNormals(uv), SampleSceneNormals(uv + stride)) < cos(radians(_CreaseAngle));
            }

            half4 Frag(Varyings input) : SV_Target
            {
                half4 color = FragNearest(input);
                float2 stride = round(_Thickness) / GetScaledScreenParams().xy;
                bool edge = IsEdgeAlong(input.texcoord, float2(stride.x, 0.0)) || IsEdgeAlong(input.texcoord, float2(0.0, stride.y));
                return lerp(color, half4(_EdgeColor.rgb, 1.0), edge ? _EdgeColor.a : 0.0);
            }
            ENDHLSL
        }
    }
}
