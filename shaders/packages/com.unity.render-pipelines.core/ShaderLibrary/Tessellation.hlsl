// Tessellation factors, each for the edge opposite a corner. Include GeometricTools.hlsl first.
#ifndef CELADON_TESSELLATION_INCLUDED
#define CELADON_TESSELLATION_INCLUDED

#define TESSELLATION_INTERPOLATE_BARY(member, weights) output.member = weights.x * input0.member + weights.y * input1.member + weights.z * input2.member

// Boubekeur and Alexa's Phong tessellation: toward the blend of the point's projections on the corners' tangent planes.
float3 PhongTessellation(float3 position, float3 a, float3 b, float3 c, float3 normalA, float3 normalB, float3 normalC, float3 weights, float shape)
{
    float3x3 projections = {ProjectPointOnPlane(position, a, normalA), ProjectPointOnPlane(position, b, normalB), ProjectPointOnPlane(position, c, normalC)};
    return lerp(position, mul(weights, projections), shape);
}

float3 GetScreenSpaceTessFactor(float3 a, float3 b, float3 c, float4x4 toClip, float4 screenSize, float edgePixels)
{
    float3x2 uv = {ComputeNormalizedDeviceCoordinates(a, toClip), ComputeNormalizedDeviceCoordinates(b, toClip), ComputeNormalizedDeviceCoordinates(c, toClip)};
    float3 across = (uv._m10_m20_m00 - uv._m20_m00_m10) * screenSize.x, up = (uv._m11_m21_m01 - uv._m21_m01_m11) * screenSize.y;
    return saturate(sqrt(Sq(across) + Sq(up)) / edgePixels);
}

float3 GetDistanceBasedTessFactor(float3 a, float3 b, float3 c, float3 eye, float fullUntil, float noneFrom)
{
    float3 toEdges = 0.5 * float3(length(b + c - 2.0 * eye), length(c + a - 2.0 * eye), length(a + b - 2.0 * eye));
    return saturate((noneFrom - toEdges) / (noneFrom - fullUntil));
}

float4 CalcTriTessFactorsFromEdgeTessFactors(float3 edges) { return float4(edges, Avg3(edges.x, edges.y, edges.z)); }

#endif
