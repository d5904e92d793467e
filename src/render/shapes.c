// Billboards and lines, as rectangles that face the view's camera, so that any material can draw them.
#include <string.h>

#include "base/limits.h"
#include "render/frame.h"

#define SHAPE_SHADER PROJECT_BUILT_IN "pipeline/Shapes.shader"

typedef struct ShapeBuilder {
    Frame *frame;
    DrawCall call;
    Camera camera;
    float pixel_size; // In the world; for a perspective camera, at a depth of 1.
    vec3 *positions, *normals;
    vec4 *colors;
    vec2 *uvs;
    uint32_t count;
} ShapeBuilder;

static bool start(ShapeBuilder *builder, const void *shapes, size_t count, const cel_draw_desc *desc) {
    Frame *frame = builder->frame;
    if (count > 0 && !shapes) return renderer_refuse_null(frame->renderer, "array of shapes");
    if (count == 0 || !frame_check_room(frame, count - 1, LIMIT_DRAW_SHAPES, "billboards or lines a draw") ||
        !draw_call_read(frame, draw_desc_or_default(desc), &builder->call))
        return false;
    const FrameView *view = frame_current_view(frame);
    builder->camera = camera_create(&view->camera, 1, 0);
    builder->pixel_size = 2 / (builder->camera.matrices.projection[1][1] * (float)view->viewport.height);
    builder->positions = arena_allocate_raw(&frame->arena, count * 6, sizeof(vec3));
    builder->normals = arena_allocate_raw(&frame->arena, count * 6, sizeof(vec3));
    builder->colors = arena_allocate_raw(&frame->arena, count * 6, sizeof(vec4));
    builder->uvs = arena_allocate_raw(&frame->arena, count * 6, sizeof(vec2));
    return true;
}

// The corners are bottom left, bottom right, top left and top right.
static void add_rectangle(ShapeBuilder *builder, vec3 corners[4], vec3 normal, cel_vec4 uv, cel_color color) {
    static const int CLOCKWISE[6] = {0, 2, 3, 0, 3, 1};
    vec4 linear;
    color_to_linear(color_or_white(color), linear);
    for (int i = 0; i < 6; i++) {
        int corner = CLOCKWISE[i];
        uint32_t vertex = builder->count++;
        glm_vec3_copy(corners[corner], builder->positions[vertex]);
        glm_vec3_copy(normal, builder->normals[vertex]);
        glm_vec4_copy(linear, builder->colors[vertex]);
        builder->uvs[vertex][0] = corner & 1 ? uv.z : uv.x;
        builder->uvs[vertex][1] = corner & 2 ? uv.w : uv.y;
    }
}

static void finish(ShapeBuilder *builder) {
    Frame *frame = builder->frame;
    if (builder->count == 0 || !renderer_check_finite(frame->renderer, "a billboard or line", builder->positions,
                                                      builder->count * sizeof(vec3)))
        return;
    Material *own = builder->call.material ? NULL : material_own(frame->renderer, SHAPE_SHADER);
    if (!own && !builder->call.material) return;
    LooseGeometry *loose = ARENA_NEW(&frame->arena, LooseGeometry);
    *loose = (LooseGeometry){
        .geometry = {.components = {3, 3, [VERTEX_COLOR] = 4, 2, [VERTEX_UPRIGHT_UV0] = 2},
                     .count = builder->count,
                     .bounds = bounds_of_points(builder->positions[0], builder->count)},
        .streams = {builder->positions, builder->normals, [VERTEX_COLOR] = builder->colors, builder->uvs},
    };
    ARRAY_PUSH(&frame->arena, &frame->loose, loose);
    glm_mat4_identity(builder->call.common.world);
    builder->call.common.casts_shadows = false;
    draw_call_add(frame, &builder->call, &loose->geometry, NULL, own);
}

static void place(ShapeBuilder *builder, cel_vec3 point, vec3 placed) {
    glm_mat4_mulv3(builder->call.common.world, (vec3){point.x, point.y, point.z}, 1, placed);
}

static void add_billboard(ShapeBuilder *builder, const cel_billboard *billboard) {
    vec3 middle, right, up, normal, corners[4];
    place(builder, billboard->position, middle);
    glm_vec3_copy(builder->camera.to_world[0], right);
    glm_vec3_copy(billboard->upright ? GLM_YUP : builder->camera.to_world[1], up);
    if (billboard->upright) right[1] = 0;
    glm_vec3_normalize(right);
    glm_vec3_cross(up, right, normal);
    float sine = sinf(glm_rad(billboard->roll)), cosine = cosf(glm_rad(billboard->roll));
    for (int i = 0; i < 4; i++) {
        float x = billboard->size.x * (i & 1 ? 0.5f : -0.5f), y = billboard->size.y * (i & 2 ? 0.5f : -0.5f);
        glm_vec3_copy(middle, corners[i]);
        glm_vec3_muladds(right, x * cosine + y * sine, corners[i]);
        glm_vec3_muladds(up, y * cosine - x * sine, corners[i]);
    }
    cel_vec4 uv = billboard->uv;
    if (uv.x == 0 && uv.y == 0 && uv.z == 0 && uv.w == 0) uv = (cel_vec4){0, 0, 1, 1};
    add_rectangle(builder, corners, normal, uv, billboard->color);
}

static void add_line(ShapeBuilder *builder, const cel_line *line) {
    Camera *camera = &builder->camera;
    vec3 ends[2], corners[4], normal;
    place(builder, line->from, ends[0]);
    place(builder, line->to, ends[1]);
    float depths[2] = {camera_depth(camera, ends[0]), camera_depth(camera, ends[1])};
    if (depths[0] < camera->near_plane && depths[1] < camera->near_plane) return;

    // Behind the camera a pixel has no size, so the line is cut at the near plane first.
    vec2 on_screen[2];
    for (int i = 0; i < 2; i++) {
        if (depths[i] < camera->near_plane) {
            glm_vec3_lerp(ends[i], ends[!i], (camera->near_plane - depths[i]) / (depths[!i] - depths[i]), ends[i]);
            depths[i] = camera->near_plane;
        }
        vec3 seen;
        glm_mat4_mulv3(camera->matrices.view, ends[i], 1, seen);
        glm_vec2_divs(seen, camera->orthographic ? 1 : depths[i], on_screen[i]);
    }
    vec2 along;
    glm_vec2_sub(on_screen[1], on_screen[0], along);
    glm_vec2_normalize(along);
    for (int i = 0; i < 4; i++) {
        float reach = (line->width > 0 ? line->width : 1) * builder->pixel_size * (i & 2 ? 0.5f : -0.5f);
        if (!camera->orthographic) reach *= depths[i & 1];
        glm_vec3_copy(ends[i & 1], corners[i]);
        glm_vec3_muladds(camera->to_world[0], -along[1] * reach, corners[i]);
        glm_vec3_muladds(camera->to_world[1], along[0] * reach, corners[i]);
    }
    glm_vec3_negate_to(camera->to_world[2], normal);
    add_rectangle(builder, corners, normal, (cel_vec4){0, 0, 1, 1}, line->color);
}

cel_status cel_draw_billboards(cel_frame *frame, const cel_billboard *billboards, size_t count,
                               const cel_draw_desc *desc) {
    cel_status status;
    ShapeBuilder builder = {frame_enter(frame, &status)};
    if (!builder.frame) return status;
    if (start(&builder, billboards, count, desc)) {
        for (size_t i = 0; i < count && CHECK_RESERVED(builder.frame->renderer, cel_billboard, &billboards[i]); i++)
            add_billboard(&builder, &billboards[i]);
        finish(&builder);
    }
    return frame_leave(builder.frame);
}

cel_status cel_draw_lines(cel_frame *frame, const cel_line *lines, size_t count, const cel_draw_desc *desc) {
    cel_status status;
    ShapeBuilder builder = {frame_enter(frame, &status)};
    if (!builder.frame) return status;
    if (start(&builder, lines, count, desc)) {
        for (size_t i = 0; i < count && CHECK_RESERVED(builder.frame->renderer, cel_line, &lines[i]); i++)
            add_line(&builder, &lines[i]);
        finish(&builder);
    }
    return frame_leave(builder.frame);
}
