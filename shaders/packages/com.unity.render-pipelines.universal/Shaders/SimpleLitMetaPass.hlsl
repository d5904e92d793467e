// Simple Lit's Meta pass.
#ifndef UNIVERSAL_SIMPLE_LIT_META_PASS_INCLUDED
#define UNIVERSAL_SIMPLE_LIT_META_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UniversalMetaPass.hlsl"

half4 UniversalFragmentMetaSimple(Varyings pixel) : SV_Target
{
    SurfaceData surface;
    InitializeSimpleLitSurfaceData(pixel.uv, surface);
    return CeladonMetaFragment(surface.albedo, surface.emission);
}

#endif
