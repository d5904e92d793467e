// Renders and bakes a model through an installed Celadon. Usage: consumer MODEL
#include <celadon/celadon.h>

static bool render(cel_renderer *renderer, const cel_model *model, cel_error *error) {
    cel_frame *frame = cel_frame_begin(renderer, &(cel_frame_desc){32, 32, .camera.position = {0, 0.5F, -3}});
    cel_add_light(frame, &(cel_light){.intensity = 1});
    cel_draw_model(frame, model, NULL);
    return cel_frame_save(frame, "picture.png", error);
}

static bool bake(cel_renderer *renderer, const cel_model *model, cel_error *error) {
    cel_baker *baker = cel_baker_create(renderer, error);
    if (!baker || !cel_baker_enqueue(baker, "key", &(cel_bake_desc){model, .width = 16, .height = 16}, error))
        return false;
    while (cel_baker_state(baker, "key", error) == CEL_BAKE_PENDING) cel_baker_update(baker, 1);
    const cel_atlas *atlas = cel_baker_get(baker, "key");
    return atlas && cel_atlas_save(atlas, "sheet", NULL, error);
}

int main(int count, char **words) {
    cel_error error;
    cel_renderer *renderer = cel_renderer_create(NULL, &error);
    const cel_model *model = renderer ? cel_model_load(renderer, words[count - 1], &error) : NULL;
    bool done = model && render(renderer, model, &error) && bake(renderer, model, &error);
    if (!done) cel_error_print(&error);
    cel_renderer_destroy(renderer);
    return !done;
}
