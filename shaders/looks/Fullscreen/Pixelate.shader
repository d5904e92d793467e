// Big pixels and few colours.
Shader "Celadon/Fullscreen/Pixelate"
{
    Properties
    {
        [IntRange] _PixelSize ("Screen pixels to a side of one big pixel", Range(1, 32)) = 4
        [IntRange] _ColorDepth ("Bits to a channel, with no palette", Range(1, 8)) = 4
        _Dither ("Dither", Range(0, 1)) = 0.6
        [Enum(None, 0, Texture, 1, Handheld, 2, Dusk, 3)] _Palette ("Palette", Float) = 0
        [NoScaleOffset] _PaletteMap ("For Texture, a picture of up to 256 texels, each a colour", 2D) = "white" {}
    }

    SubShader
    {
        Tags { "RenderPipeline" = "UniversalPipeline" }
        Cull Off ZWrite Off ZTest Always

        Pass
        {
            Name "Pixelate"
            HLSLPROGRAM
            #pragma vertex Vert
            #pragma fragment Frag
            #include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
            #include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
            #include "../Include/Noise.hlsl"

            CBUFFER_START(UnityPerMaterial)
            float _PixelSize, _ColorDepth, _Dither, _Palette;
            CBUFFER_END
            TEXTURE2D(_PaletteMap);

            #define PALETTE_TEXTURE 1.0
            #define PALETTE_HANDHELD 2.0
            #define MOST_COLORS 256u

            static const uint kHandheld[4] = {0x14281D, 0x3E6B45, 0x8FB35A, 0xE2F0B6};
            static const uint kDusk[16] = {0x17142B, 0x352B52, 0x5B4A7A, 0x8C7FA8, 0x2B4A73, 0x3F83B5, 0x8CCBE3, 0xF7F1E1,
                                           0x24524A, 0x4C9159, 0xA5CF6B, 0x6E3346, 0xC4484F, 0xEE8549, 0xF8CD74, 0xB08968};

            uint2 PaletteSize()
            {
                uint2 size = uint2(_Palette == PALETTE_HANDHELD ? 4u : 16u, 1u);
                if (_Palette == PALETTE_TEXTURE) _PaletteMap.GetDimensions(size.x, size.y);
                return size;
            }

            // In sRGB.
            half3 PaletteColor(uint index, uint width)
            {
                if (_Palette == PALETTE_TEXTURE) return LinearToSRGB(LOAD_TEXTURE2D(_PaletteMap, uint2(index % width, index / width)).rgb);
                uint packed = _Palette == PALETTE_HANDHELD ? kHandheld[index % 4u] : kDusk[index % 16u];
                return ((packed >> uint3(16u, 8u, 0u)) & 0xFFu) / 255.0;
            }

            half3 NearestInPalette(half3 color, uint2 cell)
            {
                uint2 size = PaletteSize();
                uint count = min(size.x * size.y, MOST_COLORS);
                half3 wanted = LinearToSRGB(saturate(color)) + _Dither * (BayerThreshold(cell) - 0.5) * 0.7 * rsqrt(float(count));
                half4 best = half4(0.0, 0.0, 0.0, HALF_MAX);
                [loop] for (uint index = 0u; index < count; index++)
                {
                    half3 candidate = PaletteColor(index, size.x);
                    half error = dot(Sq(candidate - wanted), half3(0.3, 0.5, 0.2));
                    if (error < best.a) best = half4(candidate, error);
                }
                return SRGBToLinear(best.rgb);
            }

            half4 Frag(Varyings input) : SV_Target
            {
                float size = max(round(_PixelSize), 1.0);
                float2 screen = GetScaledScreenParams().xy;
                uint2 cell = uint2(input.texcoord * screen / size);
                input.texcoord = (cell * size + floor(0.5 * size) + 0.5) / screen;
                half4 color = FragNearest(input);
                [branch] if (_Palette == 0.0) color.rgb = Posterize(color.rgb, exp2(round(_ColorDepth)), _Dither, cell);
                else color.rgb = NearestInPalette(color.rgb, cell);
                return color;
            }
            ENDHLSL
        }
    }
}
