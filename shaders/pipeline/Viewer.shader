// The viewer's window: the picture over a dark backdrop, with a panel of text along the top and another along the foot.
Shader "Hidden/Celadon/Viewer"
{
    Properties
    {
        _Picture ("Picture", 2D) = "black" {}
        _Header ("Header", 2D) = "black" {}
        _Footer ("Footer", 2D) = "black" {}
    }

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

            Texture2D _Picture, _Header, _Footer;
            float4 _Picture_TexelSize, _Header_TexelSize, _Footer_TexelSize;

            float3 OverPanel(float3 color, Texture2D panel, float2 size, float2 pixel)
            {
                if (any(pixel < 0) || any(pixel >= size)) return color;
                float4 ink = panel[pixel];
                return lerp(color, ink.rgb, ink.a);
            }

            float4 Frag(Varyings input) : SV_Target
            {
                float2 size = _Picture_TexelSize.zw, pixel = input.texcoord * size;
                float4 picture = _Picture[pixel];
                float3 backdrop = lerp(float3(0.018, 0.021, 0.026), float3(0.05, 0.06, 0.072), input.texcoord.y);
                float3 color = picture.rgb + backdrop * (1 - picture.a);
                color = OverPanel(color, _Footer, _Footer_TexelSize.zw, pixel);
                pixel.y -= size.y - _Header_TexelSize.w;
                return float4(OverPanel(color, _Header, _Header_TexelSize.zw, pixel), 1);
            }
            ENDHLSL
        }
    }
}
