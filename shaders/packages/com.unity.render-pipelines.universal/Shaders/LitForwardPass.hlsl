// Lit's forward pass.
#ifndef UNIVERSAL_FORWARD_LIT_PASS_INCLUDED
#define UNIVERSAL_FORWARD_LIT_PASS_INCLUDED

#include "CeladonLitSurface.hlsl"

Varyings LitPassVertex(Attributes vertex) { return CeladonSurfaceVertex(vertex); }

void LitPassFragment(Varyings varyings, out half4 color : SV_Target0)
{
    SurfaceData surface = CeladonLitSurface(varyings);
    InputData pixel = CeladonPixelInputs(varyings, surface.normalTS);
    color = UniversalFragmentPBR(pixel, surface);
    color = CELADON_FINISH(color, pixel);
}

#endif
