#include "graph/booth.h"

#define REQUIRE(result, error) \
    if (!(result)) fail_msg("%s:%d: %s", (error).path, (error).line, (error).message)

enum { SIDE = 8, COLUMN = 5, ROW_FROM_TOP = 5 };

Booth booth_open(Test *test) {
    static const cel_vec3 POSITIONS[] = {{-1, 0.5F, 0}, {1, 0.5F, 0}, {1, -0.5F, 0}, {-1, -0.5F, 0}};
    static const cel_vec3 NORMALS[] = {{0, 0, -1}, {0, 0, -1}, {0, 0, -1}, {0, 0, -1}};
    static const cel_vec4 TANGENTS[] = {{0, -1, 0, -1}, {0, -1, 0, -1}, {0, -1, 0, -1}, {0, -1, 0, -1}};
    static const cel_vec4 COLORS[] = {
        {0.2F, 0.4F, 0.6F, 0.8F}, {0.2F, 0.4F, 0.6F, 0.8F}, {0.2F, 0.4F, 0.6F, 0.8F}, {0.2F, 0.4F, 0.6F, 0.8F}};
    static const cel_vec2 UVS[] = {{0, 0}, {0, 1}, {1, 1}, {1, 0}};
    static const cel_vec2 DOUBLED[] = {{0, 0}, {0, 2}, {2, 2}, {2, 0}};
    static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};
    cel_error error;
    Booth booth = {.renderer = cel_renderer_create(&(cel_renderer_desc){0}, &error)};
    REQUIRE(booth.renderer, error);
    cel_mesh_desc quad = {.vertex_count = 4,
                          .positions = POSITIONS,
                          .normals = NORMALS,
                          .tangents = TANGENTS,
                          .colors = COLORS,
                          .uvs = {UVS, DOUBLED},
                          .indices = INDICES,
                          .index_count = COUNT_OF(INDICES)};
    booth.quad = cel_mesh_create(booth.renderer, &quad, &error);
    REQUIRE(booth.quad, error);
    booth.wall = booth_material(&booth, "Universal Render Pipeline/Unlit");
    booth_set(booth.wall, "_BaseColor", cel_vector_value(0.25F, 0.5F, 0.75F, 1));
    booth.frame = (cel_frame_desc){
        .width = SIDE,
        .height = SIDE,
        .hdr = true,
        .time = 2,
        .delta_time = 0.25F,
        .camera = {.position = {1, 2, 1}, .fov = 90, .near_plane = 0.5F, .far_plane = 10},
    };
    return booth;
}

void booth_close(Booth *booth) { cel_renderer_destroy(booth->renderer); }

cel_material *booth_material(Booth *booth, const char *path) {
    cel_error error;
    cel_material *material = cel_material_create(booth->renderer, &(cel_material_desc){.shader = path}, &error);
    REQUIRE(material, error);
    return material;
}

void booth_set(cel_material *material, const char *name, cel_value value) {
    cel_error error;
    REQUIRE(cel_material_set(material, name, value, &error), error);
}

cel_vec3 booth_draw(Booth *booth, const cel_material *material) {
    cel_frame *frame = cel_frame_begin(booth->renderer, &booth->frame);
    cel_add_light(frame, &(cel_light){.type = CEL_LIGHT_DIRECTIONAL, .intensity = 1});
    cel_draw_mesh(frame, booth->quad,
                  &(cel_draw_desc){.material = booth->wall, .position = {1, 2, 5}, .scale = {20, 20, 1}});
    if (material)
        cel_draw_mesh(
            frame, booth->quad,
            &(cel_draw_desc){.material = material, .position = {1, 2, 3}, .rotation = {0, 0, 90}, .scale = {2, 4, 8}});
    if (booth->feature)
        cel_add_feature(frame,
                        &(cel_feature){.material = booth->feature, .needs = CEL_NEEDS_DEPTH | CEL_NEEDS_NORMALS});
    cel_error error;
    cel_image image = {0};
    cel_readback *readback = cel_frame_read(frame, &error);
    REQUIRE(readback && cel_readback_get(readback, &image, &error), error);
    const float *pixel = (const float *)image.pixels + (size_t)4 * (ROW_FROM_TOP * SIDE + COLUMN);
    cel_vec3 color = {pixel[0], pixel[1], pixel[2]};
    cel_readback_destroy(readback);
    return color;
}
