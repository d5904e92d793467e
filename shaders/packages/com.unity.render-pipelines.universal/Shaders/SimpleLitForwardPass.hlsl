// Simple Lit's forward pass.
#ifndef UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_PASS_INCLUDED

#include "CeladonSurfacePass.hlsl"

Varyings LitPassVertexSimple(Attributes vertex) { return CeladonSurfaceVertex(vertex); }

void LitPassFragmentSimple(Varyings varyings, out half4 color : SV_Target0)
{
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(varyings.uv, surface);
    InputData pixel = CeladonPixelInputs(varyings, surface.normalTS);
    color = UniversalFragmentBlinnPhong(pixel, surface);
    color = CELADON_FINISH(color, pixel);
}

#endif
