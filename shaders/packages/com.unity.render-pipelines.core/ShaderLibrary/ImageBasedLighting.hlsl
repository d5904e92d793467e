// Which level of a reflection cube holds which roughness.
#ifndef UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED
#define UNITY_IMAGE_BASED_LIGHTING_HLSL_INCLUDED

#include "CommonLighting.hlsl"
#include "CommonMaterial.hlsl"
#include "BSDF.hlsl"
#include "Sampling/Sampling.hlsl"

#ifndef UNITY_SPECCUBE_LOD_STEPS
#define UNITY_SPECCUBE_LOD_STEPS 6
#endif

float PerceptualRoughnessToMipmapLevel(float perceptual, uint lastLevel = UNITY_SPECCUBE_LOD_STEPS)
{
    return lastLevel * (1.7 * perceptual - 0.7 * Sq(perceptual));
}

float MipmapLevelToPerceptualRoughness(float level)
{
    return saturate((1.7 - sqrt(2.89 - 2.8 * saturate(level / UNITY_SPECCUBE_LOD_STEPS))) / 1.4);
}

#endif
