// Dirt laid over a Retro surface. The projections are keywords, so a program holds only the fetches that it uses.
#ifndef CELADON_RETRO_GRUNGE_INCLUDED
#define CELADON_RETRO_GRUNGE_INCLUDED

#include "RetroInput.hlsl"

struct GrungePlace
{
    float2 uv;
    float3 position;
    float3 facing; // How squarely the surface faces each axis.
};

#define PROJECTION(Name) half Name(TEXTURE2D_PARAM(map, state), float4 transform, GrungePlace place)
#define FETCH(at) SAMPLE_TEXTURE2D(map, state, (at) * transform.xy + transform.zw).r

PROJECTION(ProjectUV) { return FETCH(place.uv); }
PROJECTION(ProjectPlanar) { return FETCH(place.position.xz); }

PROJECTION(ProjectTriplanar)
{
    float3 weights = pow(place.facing + 1e-4, _GrungeSharpness);
    return dot(weights, half3(FETCH(place.position.zy), FETCH(place.position.xz), FETCH(place.position.xy))) / dot(weights, 1.0);
}

// The coordinates across an axis, which is given as a unit vector.
float2 Across(float3 axis, float3 position) { return axis.x * position.zy + axis.y * position.xz + axis.z * position.xy; }

// The axis changes from pixel to pixel, so the mip level must come from the position's own gradients.
half FetchAcross(TEXTURE2D_PARAM(map, state), float4 transform, float3 axis, float3 position)
{
    float2 alongX = Across(axis, ddx(position)) * transform.xy, alongY = Across(axis, ddy(position)) * transform.xy;
    return SAMPLE_TEXTURE2D_GRAD(map, state, Across(axis, position) * transform.xy + transform.zw, alongX, alongY).r;
}

// The two axes that the surface faces most. The second fades out as the third catches up with it, hiding the switch.
PROJECTION(ProjectBiplanar)
{
    float3 facing = place.facing + float3(1e-5, 2e-5, 3e-5);
    float3 first = facing == Max3(facing.x, facing.y, facing.z);
    float3 rest = facing - 2.0 * first;
    float3 second = rest == Max3(rest.x, rest.y, rest.z);
    float2 leads = float2(dot(first, facing), dot(second, facing)) - Min3(facing.x, facing.y, facing.z);
    float share = pow(saturate(leads.y / max(leads.x, 1e-6)) + 1e-6, _GrungeSharpness);
    return lerp(FetchAcross(TEXTURE2D_ARGS(map, state), transform, first, place.position),
                FetchAcross(TEXTURE2D_ARGS(map, state), transform, second, place.position), share / (1.0 + share));
}

#if defined(_GRUNGEPROJECTION_PLANAR)
#define ProjectGrunge ProjectPlanar
#elif defined(_GRUNGEPROJECTION_BIPLANAR)
#define ProjectGrunge ProjectBiplanar
#elif defined(_GRUNGEPROJECTION_TRIPLANAR)
#define ProjectGrunge ProjectTriplanar
#else
#define ProjectGrunge ProjectUV
#endif

#if defined(_GRUNGEMASKPROJECTION_PLANAR)
#define ProjectMask ProjectPlanar
#elif defined(_GRUNGEMASKPROJECTION_BIPLANAR)
#define ProjectMask ProjectBiplanar
#elif defined(_GRUNGEMASKPROJECTION_TRIPLANAR)
#define ProjectMask ProjectTriplanar
#else
#define ProjectMask ProjectUV
#endif

// The move along the surface that changes its UV by `shift`. This carries parallax into the other projections.
float3 SurfaceShift(Varyings input, float2 shift)
{
    float2 alongX = ddx(input.uv), alongY = ddy(input.uv);
    float area = determinant(float2x2(alongX, alongY));
    float2 pixels = float2(determinant(float2x2(shift, alongY)), determinant(float2x2(alongX, shift))) / (area != 0.0 ? area : 1.0);
    return pixels.x * ddx(input.positionWS) + pixels.y * ddy(input.positionWS);
}

// How dirty the point is, from 0 to 1. `uv` already includes `parallax`.
half Grunge(Varyings input, float2 uv, float2 parallax)
{
    float3 position = input.positionWS + SurfaceShift(input, parallax);
    bool local = _GrungeSpace == 1.0;
    GrungePlace place = {uv, local ? TransformWorldToObject(position) : position,
                         abs(local ? TransformWorldToObjectNormal(input.normalWS) : normalize(input.normalWS))};
    half amount = ProjectGrunge(TEXTURE2D_ARGS(_GrungeMap, sampler_GrungeMap), _GrungeMap_ST, place);
    [branch] if (_GrungeBreakup > 0.0)
        amount *= lerp(1.0, smoothstep(0.42, 0.62, RoughNoise(place.position * _GrungeNoiseScale)), _GrungeBreakup);
    [branch] if (_GrungeStreaks > 0.0)
    {
        half streak = smoothstep(0.5, 0.8, Noise(place.position * _GrungeNoiseScale * float3(5.0, 0.4, 5.0)));
        amount = lerp(amount, max(streak, 0.5 * amount), _GrungeStreaks * (1.0 - place.facing.y));
    }
    return _GrungeStrength * amount * ProjectMask(TEXTURE2D_ARGS(_GrungeMask, sampler_GrungeMask), _GrungeMask_ST, place);
}

#endif
