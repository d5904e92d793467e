#if OPENGL
#define PIXEL ps_3_0
#else
#define PIXEL ps_4_0_level_9_1
#endif
float4x4 World : WORLD;
float4 Tint < string Label = "Tint"; > = {1, 0.5, 0, 1};
texture Picture;
sampler2D PictureSampler = sampler_state { Texture = <Picture>; MinFilter = Point; AddressU = Clamp; };
void Vertex(inout float4 position : POSITION0, inout float2 uv : TEXCOORD0) { position = mul(position, World); }
float4 Pixel(float2 uv : TEXCOORD0) : COLOR0 { return tex2D(PictureSampler, uv) * Tint; }
technique Tinted {
    pass First {
        AlphaBlendEnable = true; SrcBlend = SrcAlpha; CullMode = None; ZEnable = false; DepthBias = 0.001f;
        ColorWriteEnable = Red | Green; StencilEnable = true; StencilPass = Incr;
        VertexShader = compile vs_4_0 Vertex();
        PixelShader = compile PIXEL Pixel();
    }
}
