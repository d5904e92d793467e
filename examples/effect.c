// A MonoGame effect in place of the pipeline's lit shader, with a value set for each draw, to effect.png.
#include <celadon/celadon.h>

// Things farther from the camera get fewer bands of light.
static void choose_bands(cel_params *params, const cel_draw_context *context, void *user) {
    cel_params_set(params, "Bands", cel_float_value(context->world.m[3][2] < 0 ? 2 : 4));
}

static bool draw(cel_renderer *renderer, cel_error *error) {
    cel_model *frog = cel_model_load(renderer, "examples/models/frog.glb", error);
    cel_material *bands =
        cel_material_create(renderer, &(cel_material_desc){.shader = "examples/shaders/Bands.fx"}, error);
    if (!frog || !bands) return false;

    cel_frame_desc desc = {
        .width = 480,
        .height = 270,
        .camera = {.position = {0, 1.2f, 3.2f}, .rotation = {12, 180, 0}, .fov = 35},
        .background = cel_rgb(0x203040),
        .ambient.color = cel_rgb(0x404858),
        .pipeline.shaders.pbr_forward = bands,
    };
    cel_frame *frame = cel_frame_begin(renderer, &desc);
    cel_add_light(frame, &(cel_light){.rotation = {40, 130, 0}, .intensity = 1});
    cel_draw_model(frame, frog, &(cel_draw_desc){.position = {0.6f, 0, 0.3f}, .setup = choose_bands});
    cel_draw_model(frame, frog, &(cel_draw_desc){.position = {-0.8f, 0, -1}, .setup = choose_bands});
    return cel_frame_save(frame, "effect.png", error);
}

int main(void) {
    cel_error error;
    cel_renderer *renderer = cel_renderer_create(NULL, &error);
    bool drawn = renderer && draw(renderer, &error);
    if (!drawn) cel_error_print(&error);
    cel_renderer_destroy(renderer);
    return !drawn;
}
