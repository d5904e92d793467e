// Simple Lit's GBuffer pass.
#ifndef UNIVERSAL_SIMPLELIT_GBUFFER_PASS_INCLUDED
#define UNIVERSAL_SIMPLELIT_GBUFFER_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/GBufferOutput.hlsl"
#include "CeladonSurfacePass.hlsl"

Varyings LitPassVertexSimple(Attributes vertex) { return CeladonSurfaceVertex(vertex); }

GBufferFragOutput LitPassFragmentSimple(Varyings varyings)
{
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(varyings.uv, surface);
    InputData pixel = CeladonPixelInputs(varyings, surface.normalTS);
    return PackGBuffersSurfaceData(surface, pixel, surface.emission + surface.albedo * pixel.bakedGI);
}

#endif
