// Simple Lit's DepthNormals pass, which includes its normal map.
#ifndef UNIVERSAL_SIMPLE_LIT_DEPTH_NORMALS_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_DEPTH_NORMALS_PASS_INCLUDED

#include "CeladonSurfacePass.hlsl"

Varyings DepthNormalsVertex(Attributes vertex) { return CeladonSurfaceVertex(vertex); }

void DepthNormalsFragment(Varyings varyings, out half4 normal : SV_Target0)
{
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(varyings.uv, surface);
    InputData pixel;
    InitializeInputData(varyings, surface.normalTS, pixel);
    normal = half4(pixel.normalWS, 0.0);
}

#endif
