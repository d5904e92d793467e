// A thousand lights on the forward+ path, with bloom and a tone mapper, to lights.png. Its passes go to lights.dot.
#include <celadon/celadon.h>
#include <math.h>
#include <stdio.h>

static bool draw(cel_renderer *renderer, cel_error *error) {
    cel_mesh *ground = cel_mesh_create(renderer, &(cel_mesh_desc){.primitive = "plane"}, error);
    cel_mesh *ball = cel_mesh_create(renderer, &(cel_mesh_desc){.primitive = "sphere"}, error);
    if (!ground || !ball) return false;

    cel_vec3 eye = {0, 9, -14};
    cel_frame_desc desc = {
        .width = 480,
        .height = 270,
        .camera = {.position = eye, .rotation = cel_look_at(eye, (cel_vec3){0, 0, -1}), .fov = 40},
        .background = cel_rgb(0x000000),
        .pipeline = {.bloom = {.intensity = 1}, .tonemap = CEL_TONEMAP_ACES},
    };
    cel_frame *frame = cel_frame_begin(renderer, &desc);
    cel_draw_mesh(frame, ground, &(cel_draw_desc){.scale = {3, 1, 3}});
    for (int i = 0; i < 1000; i++) {
        float turn = (float)i * 2.39996f, reach = 0.3f * sqrtf((float)i);
        cel_vec3 place = {reach * cosf(turn), 0.2f, reach * sinf(turn)};
        cel_color color = {0.6f + 0.4f * sinf(reach), 0.6f + 0.4f * sinf(reach + 2), 0.6f + 0.4f * sinf(reach + 4), 1};
        cel_add_light(
            frame, &(cel_light){
                       .type = CEL_LIGHT_POINT, .position = place, .color = color, .intensity = 0.05f, .range = 0.6f});
        // Draws of one mesh and one material become one instanced draw.
        if (i % 11 == 0)
            cel_draw_mesh(frame, ball,
                          &(cel_draw_desc){.position = {place.x + 0.3f, 0.2f, place.z}, .scale = {0.4f, 0.4f, 0.4f}});
    }
    cel_frame_dump_graph(frame, "lights.dot");
    if (!cel_frame_save(frame, "lights.png", error)) return false;

    cel_stats stats = cel_renderer_stats(renderer);
    printf("%u lights, %u objects, %u draw calls\n", stats.lights, stats.objects, stats.draw_calls);
    return true;
}

int main(void) {
    cel_error error;
    cel_renderer *renderer = cel_renderer_create(NULL, &error);
    bool drawn = renderer && draw(renderer, &error);
    if (!drawn) cel_error_print(&error);
    cel_renderer_destroy(renderer);
    return !drawn;
}
