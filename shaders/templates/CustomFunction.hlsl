// A file for Shader Graph's Custom Function node. Give the node the type File and the name MainLightBand, the inputs
// Normal (Vector 3) and Edge (Float), and the outputs Band (Float) and Color (Vector 3), in that order.

// A graph includes the file once for each node that uses it. Give every such file a guard of its own.
#ifndef CUSTOM_FUNCTION_MAIN_LIGHT_BAND_INCLUDED
#define CUSTOM_FUNCTION_MAIN_LIGHT_BAND_INCLUDED

// The suffix is the node's precision. Results leave through `out` parameters.
void MainLightBand_float(float3 Normal, float Edge, out float Band, out float3 Color)
{
#if defined(SHADERGRAPH_PREVIEW)
    // The editor's preview has no pipeline, and so no lights.
    float3 toLight = normalize(float3(0.5, 0.7, -0.5));
    Color = 1.0;
#else
    float3 toLight = _MainLightPosition.xyz;
    Color = _MainLightColor.rgb;
#endif
    Band = step(Edge, dot(normalize(Normal), toLight));
}

void MainLightBand_half(half3 Normal, half Edge, out half Band, out half3 Color)
{
    MainLightBand_float(Normal, Edge, Band, Color);
}

#endif
