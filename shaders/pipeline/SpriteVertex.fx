// The vertex stage of an effect that has only a pixel shader, which in MonoGame is given SpriteBatch's.
float4x4 WorldViewProjection;

void Vertex(inout float4 position : SV_Position, inout float4 color : COLOR0, inout float2 uv : TEXCOORD0)
{
    position = mul(position, WorldViewProjection);
}

technique Sprite
{
    pass { VertexShader = compile vs_3_0 Vertex(); }
}
