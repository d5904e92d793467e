// The unlit pass that a 3D material falls back on under the 2D renderer.
#ifndef UNIVERSAL_FALLBACK_2D_INCLUDED
#define UNIVERSAL_FALLBACK_2D_INCLUDED

struct Attributes
{
    float4 positionOS : POSITION;
    float2 uv : TEXCOORD0;
    UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
    float2 uv : TEXCOORD0;
    float4 vertex : SV_POSITION;
};

Varyings vert(Attributes corner)
{
    UNITY_SETUP_INSTANCE_ID(corner);
    Varyings result = {TRANSFORM_TEX(corner.uv, _BaseMap), TransformObjectToHClip(corner.positionOS.xyz)};
    return result;
}

half4 frag(Varyings pixel) : SV_Target
{
    half4 color = _BaseColor * SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, pixel.uv);
    return half4(AlphaPremultiply(color.rgb, color.a), AlphaDiscard(color.a, _Cutoff));
}

#endif
