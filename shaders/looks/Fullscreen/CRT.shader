// A picture tube: curved glass, scanlines that bloom when bright, and a phosphor grille.
Shader "Celadon/Fullscreen/CRT"
{
    Properties
    {
        _Curvature ("Bulge of the glass", Range(0, 0.5)) = 0.07
        _LineHeight ("Screen pixels to a scanline", Range(2, 16)) = 3
        _Scanlines ("Darkness between scanlines", Range(0, 1)) = 0.6
        _Grille ("Strength of the phosphor stripes", Range(0, 1)) = 0.25
        _Fringe ("How far red and blue part, in pixels", Range(0, 8)) = 1
        _Vignette ("Darkness of the corners", Range(0, 1)) = 0.5
        _Brightness ("Brightness", Range(0, 2)) = 1.25
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            Name "CRT"
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"

            CBUFFER_START(UnityPerMaterial)
            float _Curvature, _LineHeight, _Scanlines, _Grille, _Fringe, _Vignette, _Brightness;
            CBUFFER_END

            half3 Signal(float2 uv) { return SAMPLE_TEXTURE2D_X_LOD(_BlitTexture, sampler_LinearClamp, uv, 0.0).rgb; }

            half4 Frag(Varyings input) : SV_Target
            {
                UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
                float2 screen = GetScaledScreenParams().xy;
                float2 centered = 2.0 * input.texcoord - 1.0;
                centered *= 1.0 + _Curvature * Sq(centered.yx);
                float2 uv = 0.5 * centered + 0.5;

                float2 fringe = float2(_Fringe / screen.x, 0.0);
                half3 color = half3(Signal(uv + fringe).r, Signal(uv).g, Signal(uv - fringe).b);

                // Lines and stripes follow the screen's pixels, not the glass, or the two grids would beat.
                float2 pixel = floor(input.texcoord * screen);
                half gap = 0.5 + 0.5 * cos(TWO_PI * pixel.y / round(_LineHeight));
                color *= 1.0 - _Scanlines * gap * (1.0 - 0.5 * saturate(color));
                color *= 1.0 + _Grille * (1.5 * half3(uint(pixel.x) % 3u == uint3(0u, 1u, 2u)) - 0.5);

                float2 inset = 0.5 * (1.0 - abs(centered)) * screen;
                half glass = saturate(min(inset.x, inset.y) + 0.5);
                half corners = 1.0 - _Vignette * saturate(0.25 * Sq(dot(centered, centered)) + 0.1 * dot(centered, centered));
                return half4(color * _Brightness * corners * glass, 1.0);
            }
            ENDHLSL
        }
    }
}
