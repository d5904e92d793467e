// Lit's Meta pass. A rough highlight counts as diffuse colour for baking.
#ifndef UNIVERSAL_LIT_META_PASS_INCLUDED
#define UNIVERSAL_LIT_META_PASS_INCLUDED

#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/UniversalMetaPass.hlsl"

half4 UniversalFragmentMetaLit(Varyings pixel) : SV_Target
{
    SurfaceData surface;
    InitializeStandardLitSurfaceData(pixel.uv, surface);
    BRDFData brdf;
    InitializeBRDFData(surface, brdf);
    return CeladonMetaFragment(brdf.diffuse + 0.5 * brdf.roughness * brdf.specular, surface.emission);
}

#endif
