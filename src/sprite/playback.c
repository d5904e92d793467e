// Sprites as billboards that cover the same pixels as their models would.
#include <string.h>

#include "base/limits.h"
#include "render/frame.h"
#include "sprite/atlas.h"

// A sheet baked from steeper than this is shown facing the camera, since an upright one would be nearly edge on.
static const float STEEPEST_UPRIGHT = 65;

void cel_sprite_play(cel_sprite *sprite, int row) {
    if (!sprite || sprite->row == row) return;
    sprite->row = row;
    sprite->time = 0;
}

static int frame_at(const SheetRow *row, double time) {
    double share = time / row->seconds;
    if (row->loops) share -= floor(share);
    return share > 0 ? (int)fmin(share * row->frame_count + 1e-4, row->frame_count - 1) : 0;
}

int cel_atlas_frame_at(const cel_atlas *handle, int row, double time) {
    const Atlas *atlas = handle_subject(handle, &ATLAS_KIND, NULL, NULL);
    return atlas && row >= 0 && (size_t)row < atlas->sheet.rows.count ? frame_at(&atlas->sheet.rows.items[row], time)
                                                                      : -1;
}

// What all the sprites of a draw share.
typedef struct Viewer {
    const Atlas *atlas;
    Camera camera;
    bool upright;
    vec3 right, up;      // Of the billboards.
    float height_factor; // Undoes the foreshortening that an upright billboard adds to the bake's own.
} Viewer;

static Viewer make_viewer(const Atlas *atlas, const cel_camera *camera) {
    Viewer viewer = {atlas, camera_create(camera, 1, 0), fabsf(atlas->sheet.pitch) <= STEEPEST_UPRIGHT,
                     .height_factor = 1};
    glm_vec3_copy(viewer.camera.to_world[0], viewer.right);
    glm_vec3_copy(viewer.upright ? GLM_YUP : viewer.camera.to_world[1], viewer.up);
    if (viewer.upright) {
        viewer.right[1] = 0;
        glm_vec3_normalize(viewer.right);
        viewer.height_factor = 1 / cosf(glm_rad(atlas->sheet.pitch));
    }
    return viewer;
}

// `sight` runs from the camera to the sprite. Seen from overhead it has no heading, and the camera's own stands in.
static int nearest_direction(const Viewer *viewer, const vec3 sight, float yaw) {
    float heading = viewer->upright ? atan2f(sight[0], sight[2]) : atan2f(-viewer->right[2], viewer->right[0]);
    float turns = (yaw + 180 - glm_deg(heading)) / 360;
    int directions = viewer->atlas->sheet.directions;
    return (int)((turns - floorf(turns)) * (float)directions + 0.5f) % directions;
}

// From above, what lies in front of the pivot appears below it, where the ground would hide that part of the billboard.
// Sliding it along the line of sight until it clears the ground changes its depth and none of its pixels.
static void lift_clear(const Viewer *viewer, const vec3 sight, float sunk, float farthest, vec3 middle,
                       cel_vec2 *size) {
    if (!(sunk > 0 && sight[1] < 0 && viewer->atlas->sheet.pitch > 0)) return;
    float share = fminf(sunk / -sight[1], farthest / glm_vec3_norm((float *)sight));
    if (viewer->camera.orthographic) {
        glm_vec3_muladds((float *)sight, -share, middle);
        return;
    }
    share = fminf(share * sight[1] / (sight[1] - sunk), 0.5f);
    glm_vec3_lerp(middle, (float *)viewer->camera.to_world[3], share, middle);
    *size = (cel_vec2){size->x * (1 - share), size->y * (1 - share)};
}

static cel_billboard place_sprite(const Viewer *viewer, const cel_sprite *sprite) {
    const Sheet *sheet = &viewer->atlas->sheet;
    const SheetRow *row = &sheet->rows.items[sprite->row];
    vec3 middle = {sprite->position.x, sprite->position.y, sprite->position.z}, sight;
    if (viewer->camera.orthographic) glm_vec3_copy((float *)viewer->camera.to_world[2], sight);
    else glm_vec3_sub(middle, (float *)viewer->camera.to_world[3], sight);
    size_t index = row->first_frame + (size_t)(nearest_direction(viewer, sight, sprite->yaw) * row->frame_count +
                                               frame_at(row, sprite->time));
    const Placement *placement = &viewer->atlas->layout.placements[index];
    const Page *page = viewer->atlas->layout.pages.items;
    float width = (float)placement->source.width, height = (float)placement->source.height;

    float across = (sprite->scale ? sprite->scale : 1) / sheet->pixels_per_unit,
          upward = across * viewer->height_factor;
    float right = ((float)placement->source.x + width / 2 - sheet->pivot.x) * across;
    float above = (sheet->pivot.y - (float)placement->source.y - height / 2) * upward;
    glm_vec3_muladds((float *)viewer->right, sprite->mirrored ? -right : right, middle);
    glm_vec3_muladds((float *)viewer->up, above, middle);
    cel_vec2 size = {width * across, height * upward};
    lift_clear(viewer, sight, (size.y / 2 - above) * viewer->up[1], (float)sheet->cell_height * across, middle, &size);

    float left_u = (float)placement->x / (float)page->width, right_u = left_u + width / (float)page->width;
    float top_v = 1 - (float)placement->y / (float)page->height;
    return (cel_billboard){.position = {middle[0], middle[1], middle[2]},
                           .size = size,
                           .uv = {sprite->mirrored ? right_u : left_u, top_v - height / (float)page->height,
                                  sprite->mirrored ? left_u : right_u, top_v},
                           .color = sprite->tint,
                           .upright = viewer->upright};
}

// NULL after a diagnostic.
static cel_billboard *place_sprites(Frame *frame, const Atlas *atlas, const cel_sprite *sprites, size_t count) {
    Viewer viewer = make_viewer(atlas, &frame_current_view(frame)->camera);
    cel_billboard *billboards = arena_allocate_raw(&frame->arena, count, sizeof(cel_billboard));
    for (size_t i = 0; i < count; i++) {
        const cel_sprite *sprite = &sprites[i];
        if (sprite->row < 0 || (size_t)sprite->row >= atlas->sheet.rows.count) {
            renderer_refuse_value(frame->renderer, "sprite %zu plays row %d, and the atlas has %zu", i, sprite->row,
                                  atlas->sheet.rows.count);
            return NULL;
        }
        if (!isfinite(sprite->position.x + sprite->position.y + sprite->position.z + sprite->yaw + sprite->scale +
                      sprite->time)) {
            renderer_refuse_value(frame->renderer, "sprite %zu has a number that is not finite", i);
            return NULL;
        }
        if (!CHECK_RESERVED(frame->renderer, cel_sprite, sprite)) return NULL;
        billboards[i] = place_sprite(&viewer, sprite);
    }
    return billboards;
}

cel_status cel_draw_sprites(cel_frame *handle, const cel_atlas *atlas_handle, const cel_sprite *sprites, size_t count,
                            const cel_draw_desc *desc) {
    cel_status status;
    Frame *frame = frame_enter(handle, &status);
    if (!frame) return status;
    const Atlas *atlas = atlas_handle && count ? handle_argument(frame->renderer, atlas_handle, &ATLAS_KIND) : NULL;
    const cel_draw_desc *given = desc ? desc : &(cel_draw_desc){0};
    const cel_billboard *billboards = NULL;
    if (atlas && (!sprites || (given->property_count && !given->properties)))
        renderer_refuse_null(frame->renderer, sprites ? "array of properties" : "array of sprites");
    else if (atlas && frame_check_room(frame, count - 1, LIMIT_DRAW_SHAPES, "sprites a draw"))
        billboards = place_sprites(frame, atlas, sprites, count);
    status = frame_leave(frame);
    if (!billboards) return status;

    cel_property *properties = ARENA_ARRAY(&frame->arena, cel_property, given->property_count + 1);
    properties[0] = (cel_property){"_BaseMap", cel_texture_value(atlas->textures[SHEET_COLOR])};
    for (size_t i = 0; i < given->property_count; i++) properties[i + 1] = given->properties[i];
    return cel_draw_billboards(handle, billboards, count,
                               &(cel_draw_desc){.material = given->material ? given->material : atlas->material,
                                                .layer = given->layer,
                                                .properties = properties,
                                                .property_count = given->property_count + 1});
}
