// Lit's surface at a pixel, parallax included.
#ifndef CELADON_LIT_SURFACE_INCLUDED
#define CELADON_LIT_SURFACE_INCLUDED

#include "CeladonSurfacePass.hlsl"

SurfaceData CeladonLitSurface(Varyings varyings)
{
    UNITY_SETUP_INSTANCE_ID(varyings);
#if defined(_PARALLAXMAP)
    half3 view = normalize(varyings.viewDirWS);
    ApplyPerPixelDisplacement(GetViewDirectionTangentSpace(varyings.tangentWS, varyings.normalWS, view), varyings.uv);
#endif
    SurfaceData surface;
    InitializeStandardLitSurfaceData(varyings.uv, surface);
    return surface;
}

#endif
