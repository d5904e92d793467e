// A MonoGame effect for the PBRForward role: the light of each directional light, in flat bands.
matrix World, View, Projection;
float4 AlbedoColor = float4(1, 1, 1, 1);
float3 AmbientColor;
float LightCount;
float Bands = 3;

Texture2D LightDataTexture;
texture AlbedoMap;
sampler AlbedoSampler = sampler_state { Texture = <AlbedoMap>; };

struct Pixel
{
    float4 position : SV_POSITION;
    float3 normal : TEXCOORD0;
    float2 uv : TEXCOORD1;
};

Pixel Place(float4 position : POSITION0, float3 normal : NORMAL0, float2 uv : TEXCOORD0)
{
    Pixel pixel = {mul(mul(mul(position, World), View), Projection), mul(normal, (float3x3)World), uv};
    return pixel;
}

float4 LightTexel(int light, int texel) { return LightDataTexture.Load(int3(texel, light, 0)); }

float4 Shade(Pixel pixel) : COLOR0
{
    float3 sum = AmbientColor;
    for (int light = 0; light < LightCount; light++)
    {
        float4 head = LightTexel(light, 0);
        float facing = saturate(-dot(normalize(pixel.normal), LightTexel(light, 2).xyz));
        if (head.x == 0) sum += LightTexel(light, 3).rgb * head.y * ceil(facing * Bands) / Bands;
    }
    return AlbedoColor * tex2D(AlbedoSampler, pixel.uv) * float4(sum, 1);
}

technique Forward
{
    pass
    {
        VertexShader = compile vs_4_0 Place();
        PixelShader = compile ps_4_0 Shade();
    }
}
