// A model, a look and a light, to frog.png.
#include <celadon/celadon.h>

int main(void) {
    cel_error error;
    cel_renderer *renderer = cel_renderer_create(NULL, &error);
    cel_model *frog = renderer ? cel_model_load(renderer, "examples/models/frog.glb", &error) : NULL;
    cel_material *toon = frog ? cel_material_create(renderer, &(cel_material_desc){"Celadon/Toon"}, &error) : NULL;

    cel_camera camera = {.position = {1, 1.2f, 2.2f}, .rotation = {14, 204, 0}, .fov = 35};
    cel_frame *frame = cel_frame_begin(renderer, &(cel_frame_desc){.width = 512, .height = 512, .camera = camera});
    cel_add_light(frame, &(cel_light){.type = CEL_LIGHT_DIRECTIONAL, .rotation = {40, 160, 0}, .intensity = 1});
    cel_draw_model(frame, frog, &(cel_draw_desc){.material = toon, .clip = "Walk", .time = 0.3f});
    bool saved = toon && cel_frame_save(frame, "frog.png", &error);

    if (!saved) cel_error_print(&error);
    cel_renderer_destroy(renderer);
    return !saved;
}
