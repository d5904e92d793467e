// Forward+: walks the list of lights that reach a pixel's cluster.
#ifndef UNIVERSAL_CLUSTERING_INCLUDED
#define UNIVERSAL_CLUSTERING_INCLUDED

#include "Input.hlsl"

#if USE_CLUSTER_LIGHT_LOOP

// Two words for each cluster, the begin and end of its list, and then the lists of indices into _CeladonLights.
StructuredBuffer<uint> _CeladonClusters;
float4 _CeladonClusterScale;  // xy: tiles across the screen; zw: the scale and offset from depth to slice
float4 _CeladonClusterCounts; // columns, rows, slices

struct ClusterIterator
{
    uint next;
    uint end;
};

// List 0 is the lights. List 1, the reflection probes, is always empty.
ClusterIterator ClusterInit(float2 screenUV, float3 positionWS, int list)
{
    float depth = dot(positionWS - GetCameraPositionWS(), GetViewForwardDir());
    float3 place = float3(screenUV, IsPerspectiveProjection() ? log2(max(depth, FLT_MIN)) : depth);
    float3 cell = floor(place * _CeladonClusterScale.xyz + float3(0.0, 0.0, _CeladonClusterScale.w));
    cell = clamp(cell, 0.0, _CeladonClusterCounts.xyz - 1.0);
    uint header = 2u * uint((cell.z * _CeladonClusterCounts.y + cell.y) * _CeladonClusterCounts.x + cell.x);
    ClusterIterator lights = {_CeladonClusters[header], list == 0 ? _CeladonClusters[header + 1u] : 0u};
    return lights;
}

// The index counts from the first light that is not directional.
bool ClusterNext(inout ClusterIterator lights, out uint index)
{
    bool found = lights.next < lights.end;
    index = _CeladonClusters[found ? lights.next : 0u] - URP_FP_DIRECTIONAL_LIGHTS_COUNT;
    lights.next++;
    return found;
}

#endif

#endif
