// Drawing a view's shadow maps. If no program reads one, the frame graph drops its pass.
#include "render/stage.h"

static bool plan_slice(Stage *stage, View *view, const ShadowSlice *slice, DrawLists *lists) {
    Frame *frame = stage->frame;
    bool directional = slice->light->desc->type == CEL_LIGHT_DIRECTIONAL;
    DrawListDesc desc = {
        .scope = stage_scope(stage, view),
        .formats = {GPU_FORMAT_NONE, GPU_FORMAT_D32F, 1},
        .area = slice->area,
        .border = directional ? SHADOW_BORDER : 0,
        .mode = DRAW_SHADOW,
        .objects = shadows_casters(view, slice),
        .light_modes = {SHADOW_LIGHT_MODE},
        .override = frame->roles[ROLE_SHADOW_CASTER],
        .override_inherits = true,
    };
    desc.scope->matrices = &slice->matrices;
    desc.scope->slice = slice;
    if (!directional) keywords_add(frame, &desc.keywords, "_CASTING_PUNCTUAL_LIGHT_SHADOW", NULL);
    return stage_plan(stage, &desc, lists);
}

static bool add_map(Stage *stage, const char *name, const ShadowMap *map, FrameTexture *texture) {
    if (map->slices.count == 0) return true;
    DrawLists lists = {0};
    ARRAY_EACH(slice, &map->slices)
        if (!plan_slice(stage, stage->views, slice, &lists)) return false;
    *texture = stage_texture(stage, name, GPU_FORMAT_D32F, map->width, map->height);
    frame_pass_target(stage_pass(stage, name, lists), (FrameTarget){*texture, .load = GPU_LOAD_CLEAR});
    return true;
}

bool stage_add_shadows(Stage *stage) {
    const Shadows *shadows = stage->views[0].shadows;
    FrameTexture main = 0, atlas = 0;
    if (shadows && !(add_map(stage, "main shadows", &shadows->main, &main) &&
                     add_map(stage, "shadow atlas", &shadows->atlas, &atlas)))
        return false;
    stage->inputs[INPUT_MAIN_SHADOWS] = main;
    stage->inputs[INPUT_SHADOW_ATLAS] = atlas;
    return true;
}
