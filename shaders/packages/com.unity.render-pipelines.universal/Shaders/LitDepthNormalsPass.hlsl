// Lit's DepthNormals pass, which includes its normal maps.
#ifndef UNIVERSAL_FORWARD_LIT_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_FORWARD_LIT_DEPTH_NORMALS_PASS_INCLUDED

#include "CeladonLitSurface.hlsl"

Varyings DepthNormalsVertex(Attributes vertex) { return CeladonSurfaceVertex(vertex); }

void DepthNormalsFragment(Varyings varyings, out half4 normal : SV_Target0)
{
    InputData pixel;
    InitializeInputData(varyings, CeladonLitSurface(varyings).normalTS, pixel);
    normal = half4(pixel.normalWS, 0.0);
}

#endif
