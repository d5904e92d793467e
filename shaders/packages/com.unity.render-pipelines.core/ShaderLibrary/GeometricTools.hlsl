// Rotations, rays, distances and culling. A plane is its normal, with its offset in w.
#ifndef UNITY_GEOMETRICTOOLS_INCLUDED
#define UNITY_GEOMETRICTOOLS_INCLUDED

// Rodrigues's formula.
float3x3 RotationFromAxisAngle(float3 axis, float sine, float cosine)
{
    float3x3 crossing = {0.0, -axis.z, axis.y, axis.z, 0.0, -axis.x, -axis.y, axis.x, 0.0};
    return k_identity3x3 + sine * crossing + (1.0 - cosine) * mul(crossing, crossing);
}

float3 Rotate(float3 pivot, float3 position, float3 axis, float angle)
{
    return pivot + mul(RotationFromAxisAngle(normalize(axis), sin(angle), cos(angle)), position - pivot);
}

// The smaller root comes first.
bool SolveQuadraticEquation(float a, float b, float c, out float2 roots)
{
    float middle = -0.5 * b / a;
    float spreadSquared = Sq(middle) - c / a;
    roots = middle + float2(-1.0, 1.0) * sqrt(spreadSquared);
    return spreadSquared >= 0.0;
}

bool IntersectRayAABB(float3 origin, float3 direction, float3 boxMin, float3 boxMax, float first, float last, out float entering, out float leaving)
{
    float3 safe = abs(direction) < FLT_EPS ? FLT_EPS : direction;
    float3 toMin = (boxMin - origin) / safe, toMax = (boxMax - origin) / safe;
    float3 near = safe > 0.0 ? toMin : toMax, far = safe > 0.0 ? toMax : toMin;
    entering = max(Max3(near.x, near.y, near.z), first);
    leaving = min(Min3(far.x, far.y, far.z), last);
    return leaving > entering;
}

// The Simple forms are for a ray that starts inside. A sphere is about the origin.
float IntersectRayAABBSimple(float3 origin, float3 direction, float3 boxMin, float3 boxMax)
{
    float entering, leaving;
    IntersectRayAABB(origin, direction, boxMin, boxMax, 0.0, FLT_MAX, entering, leaving);
    return leaving;
}

bool IntersectRaySphere(float3 origin, float3 direction, float radius, out float2 distances)
{
    return SolveQuadraticEquation(Length2(direction), 2.0 * dot(origin, direction), Length2(origin) - Sq(radius), distances);
}

float IntersectRaySphereSimple(float3 origin, float3 direction, float radius)
{
    float2 distances;
    IntersectRaySphere(origin, direction, radius, distances);
    return abs(distances.y);
}

bool IntersectRayPlane(float3 origin, float3 direction, float3 onPlane, float3 normal, out float along)
{
    float approach = dot(direction, normal);
    along = abs(approach) > 1e-5 ? dot(onPlane - origin, normal) / approach : -1.0;
    return along >= 0.0;
}

float3 IntersectRayPlane(float3 origin, float3 direction, float3 onPlane, float3 normal)
{
    return origin + direction * (dot(onPlane - origin, normal) / dot(direction, normal));
}

float DistancePointBox(float3 position, float3 boxMin, float3 boxMax) { return distance(position, clamp(position, boxMin, boxMax)); }
bool IntersectSphereAABB(float3 center, float radius, float3 boxMin, float3 boxMax) { return DistancePointBox(center, boxMin, boxMax) < radius; }
float DistanceFromPlane(float3 position, float4 plane) { return dot(plane.xyz, position) + plane.w; }
float3 ProjectPointOnPlane(float3 position, float3 onPlane, float3 normal) { return position + normal * dot(normal, onPlane - position); }

// Whether each edge, named by the corner opposite it, lies wholly behind one plane; and in w, whether the triangle does.
bool4 CeladonBehindPlanes(float3x3 corners, float margin, float4 planes[6], int count)
{
    bool4 culled = false;
    for (int index = 0; index < count; index++)
    {
        bool3 behind = mul(corners, planes[index].xyz) + planes[index].w < margin;
        culled = culled || bool4(behind.yzx && behind.zxy, all(behind));
    }
    return culled;
}

bool CullTriangleFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) { return CeladonBehindPlanes(float3x3(a, b, c), margin, planes, count).w; }
bool3 CullTriangleEdgesFrustum(float3 a, float3 b, float3 c, float margin, float4 planes[6], int count) { return CeladonBehindPlanes(float3x3(a, b, c), margin, planes, count).xyz; }

bool CullTriangleBackFaceView(float3 a, float3 b, float3 c, float leastCosine, float3 view, float winding)
{
    return winding * dot(SafeNormalize(cross(b - a, c - a)), SafeNormalize(view)) < leastCosine;
}

bool CullTriangleBackFace(float3 a, float3 b, float3 c, float leastCosine, float3 eye, float winding) { return CullTriangleBackFaceView(a, b, c, leastCosine, eye - a, winding); }

#endif
