// What a material says about one point of a surface.
#ifndef UNIVERSAL_SURFACE_DATA_INCLUDED
#define UNIVERSAL_SURFACE_DATA_INCLUDED

struct SurfaceData
{
    half3 albedo;
    half3 specular;
    half metallic;
    half smoothness;
    half3 normalTS;
    half3 emission;
    half occlusion;
    half alpha;
    half clearCoatMask;
    half clearCoatSmoothness;
};

// A flat, fully smooth surface of the given colour, for the functions that take a material piece by piece.
SurfaceData CeladonPlainSurface(half3 albedo, half alpha)
{
    SurfaceData surface = (SurfaceData)0;
    surface.albedo = albedo;
    surface.alpha = alpha;
    surface.normalTS.z = surface.occlusion = surface.smoothness = surface.clearCoatSmoothness = 1.0;
    return surface;
}

#endif
