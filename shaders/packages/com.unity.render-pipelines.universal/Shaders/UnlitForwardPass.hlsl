// Unlit's forward pass.
#ifndef URP_UNLIT_FORWARD_PASS_INCLUDED
#define URP_UNLIT_FORWARD_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Unlit.hlsl"
#include "CeladonSurfacePass.hlsl"

Varyings UnlitPassVertex(Attributes vertex) { return CeladonSurfaceVertex(vertex); }

void UnlitPassFragment(Varyings varyings, out half4 color : SV_Target0)
{
    InputData pixel;
    InitializeInputData(varyings, half3(0.0, 0.0, 1.0), pixel);
    color = CeladonUnlitColor(varyings.uv);
    color.rgb *= GetScreenSpaceAmbientOcclusion(pixel.normalizedScreenSpaceUV).directAmbientOcclusion;
    color = CELADON_FINISH(color, pixel);
}

#endif
