// Where a view's shadow maps look, and where they lie in their textures.
#pragma once

#include "render/view.h"

// One cascade, one spot light, or one face of a point light.
typedef struct ShadowSlice {
    CameraMatrices matrices;
    GpuRectangle area;
    const ViewLight *light;
    vec4 bias; // URP's _ShadowBias.
} ShadowSlice;

typedef struct ShadowMap {
    uint32_t width, height;
    ARRAY(ShadowSlice) slices;
    mat4 *to_shadow; // For each slice: from the world to the texture, with reversed depth.
} ShadowMap;

struct Shadows {
    ShadowMap main, atlas;
    vec4 spheres[MOST_CASCADES]; // Each cascade's centre and radius.
    vec2 fade;                   // The scale and bias from squared distance to how far shadows have faded.
    bool any_soft, any_hard;
    ViewObjects casters;
};

// The texels at the edge of a cascade that stay clear, so that nothing outside it is shadowed.
enum { SHADOW_BORDER = 4 };

// Sets `view->shadows`, and the shadow parameters of its lights.
void shadows_prepare(View *view);
// The casters that may fall in a slice.
ViewObjects shadows_casters(const View *view, const ShadowSlice *slice);

// What the two maps share.

void shadows_set_fade(Shadows *shadows, float distance);
void shadows_fit_cascades(View *view, Shadows *shadows);
void shadows_pack_atlas(View *view, Shadows *shadows);
// Adds a slice whose texels are `texel_size` metres wide.
void shadows_add_slice(const View *view, ShadowMap *map, ShadowSlice slice, float texel_size);
