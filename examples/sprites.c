// Bakes the frog while a game loop runs, then draws live models (left) beside their sprites (right), to sprites.png.
#include <celadon/celadon.h>

static const cel_light SUN = {.rotation = {45, 35, 0}, .intensity = 1};
static const cel_ambient AMBIENT = {.color = {0.55f, 0.57f, 0.62f, 1}};

static cel_frame *draw_game(cel_renderer *renderer, const cel_mesh *ground, const cel_model *frog,
                            const cel_atlas *atlas, float time) {
    cel_frame_desc desc = {
        .width = 640,
        .height = 320,
        .camera = {.position = {0, 5.6f, -8.66f}, .rotation = {30, 0, 0}, .ortho_height = 4},
        .background = cel_rgb(0x203040),
        .ambient = AMBIENT,
    };
    cel_frame *frame = cel_frame_begin(renderer, &desc);
    cel_add_light(frame, &SUN);
    cel_property grass = {"_BaseColor", cel_color_value(cel_rgb(0x5d7a6e))};
    cel_draw_mesh(frame, ground, &(cel_draw_desc){.scale = {2, 1, 2}, .properties = &grass, .property_count = 1});
    cel_sprite sprites[4];
    for (int i = 0; i < 4; i++) {
        cel_vec3 position = {i % 2 ? -1.1f : -2.9f, 0, i < 2 ? 1.8f : -1.8f};
        float yaw = 90 + 45 * (float)i;
        cel_draw_model(
            frame, frog,
            &(cel_draw_desc){.position = position, .rotation.y = yaw, .clip = "Walk", .time = time, .loop = true});
        position.x += 4;
        sprites[i] = (cel_sprite){.position = position, .yaw = yaw, .time = time};
    }
    // Until the bake lands the atlas is NULL, and this draws nothing.
    cel_draw_sprites(frame, atlas, sprites, 4, NULL);
    return frame;
}

static bool run(cel_renderer *renderer, cel_error *error) {
    cel_model *frog = cel_model_load(renderer, "examples/models/frog.glb", error);
    cel_mesh *ground = cel_mesh_create(renderer, &(cel_mesh_desc){.primitive = "plane"}, error);
    cel_baker *baker = cel_baker_create(renderer, error);
    if (!frog || !ground || !baker) return false;

    cel_bake_desc walk = {
        .model = frog,
        .rows = &(cel_bake_row){.clip = "Walk"},
        .row_count = 1,
        .fps = 6,
        .pixels_per_unit = 80,
        .directions = 8,
        .pitch = 30,
        .lights = &SUN,
        .light_count = 1,
        .ambient = AMBIENT,
        .pipeline.msaa = 1,
    };
    if (!cel_baker_enqueue(baker, "frog", &walk, error)) return false;
    for (int tick = 0; cel_baker_state(baker, "frog", error) == CEL_BAKE_PENDING; tick++) {
        cel_baker_update(baker, 0.004);
        cel_atlas *atlas = cel_baker_get(baker, "frog");
        if (!cel_frame_submit(draw_game(renderer, ground, frog, atlas, (float)tick / 60), error)) return false;
    }
    cel_atlas *atlas = cel_baker_get(baker, "frog");
    return atlas && cel_frame_save(draw_game(renderer, ground, frog, atlas, 0), "sprites.png", error);
}

int main(void) {
    cel_error error;
    cel_renderer *renderer = cel_renderer_create(NULL, &error);
    bool done = renderer && run(renderer, &error);
    if (!done) cel_error_print(&error);
    cel_renderer_destroy(renderer);
    return !done;
}
