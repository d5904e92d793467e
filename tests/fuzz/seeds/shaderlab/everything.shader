Shader "Seeds/Everything" {
    Properties {
        [MainTexture] [NoScaleOffset] _Map ("Map", 2D) = "white" {}
        [HDR] _Tint ("Tint", Color) = (1, .5, 0, 1)
        [Enum(UnityEngine.Rendering.CullMode)] _Cull ("Cull", Float) = 2
        [KeywordEnum(Low, High)] _Level ("Level", Range(0, 1)) = 0
        [Toggle(_CUT)] _Cut ("Cut", Integer) = 0
    }
    HLSLINCLUDE
    float4 _Tint;
    float4 Vertex(float4 p : POSITION) : SV_Position { return p; }
    ENDHLSL
    Category {
        SubShader {
            PackageRequirements { "com.unity.render-pipelines.universal": "[10.0,99.0)" "unity": "2021.3" }
            Tags { "RenderPipeline" = "UniversalPipeline" "Queue" = "Transparent+1" }
            LOD 100
            Pass {
                Name "Main"
                Tags { "LightMode" = "UniversalForward" }
                Cull [_Cull] ZWrite Off ZTest LEqual Offset -1, [_Level] AlphaToMask On Lighting Off Fog { Mode Off }
                Blend 1 SrcAlpha OneMinusSrcAlpha, One One BlendOp RevSub, Max ColorMask RG 1
                Stencil { Ref 1 ReadMask 3 Comp NotEqual PassFront Replace }
                HLSLPROGRAM
                #pragma vertex Vertex
                #pragma fragment Fragment
                #pragma target 4.5 _CUT
                #pragma require integers : _LEVEL_HIGH
                #pragma exclude_renderers gles
                #pragma shader_feature_local_fragment _CUT
                #pragma multi_compile _LEVEL_LOW _LEVEL_HIGH
                #pragma dynamic_branch _SOFT
                #pragma multi_compile_instancing
                #pragma instancing_options procedural:Place
                #pragma skip_variants FOG_EXP
                float4 Fragment() : SV_Target { if (_SOFT || _CUT) return _Tint.x; float2 warned = _Tint; return _Tint; }
                ENDHLSL
            }
            UsePass "Seeds/Everything/MAIN"
            GrabPass { "_Grabbed" }
        }
    }
    FallBack Off
    CustomEditor "Inspector"
}
