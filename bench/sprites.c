// A crowd of skinned models against the same crowd as sprites, and what a bake at run time takes from each frame.
// Usage: sprites MODEL CLIP [HIDDEN_NODE]...
#include <math.h>
#include <stdio.h>
#include <unistd.h>

#include "frame_timing.h"

enum { WIDTH = 1920, HEIGHT = 1080, CROWD = 1000, HORDE = 100000 };

static const float FIELD = 40;  // The side of the square on which the crowd stands, in metres.
static const double BUDGET = 2; // Milliseconds a frame for the baker.
static const cel_light SUN = {.rotation = {45, 35, 0}, .intensity = 1};

typedef struct Bench {
    cel_renderer *renderer;
    cel_texture *target;
    cel_model *model;
    cel_draw_desc draw;
    float height;           // The model's.
    const cel_atlas *atlas; // NULL to draw the models.
    cel_sprite *sprites;
    int count;
} Bench;

// Each has a heading and a time of its own.
static void place_crowd(Bench *bench, int count) {
    int side = (int)ceil(sqrt(count));
    float spacing = FIELD / (float)side;
    for (int i = 0; i < count; i++) {
        int row = i / side;
        bench->sprites[i] = (cel_sprite){{(float)(i % side) * spacing - FIELD / 2, 0, (float)row * spacing - FIELD / 2},
                                         .yaw = (float)(i * 37 % 360),
                                         .scale = spacing / bench->height,
                                         .time = i * 0.013};
    }
    bench->count = count;
}

static void submit(void *context) {
    Bench *bench = context;
    cel_frame *frame =
        cel_frame_begin(bench->renderer, &(cel_frame_desc){.target = bench->target,
                                                           .camera = {{0, 30, -52}, {30, 0, 0}, .ortho_height = 24},
                                                           .background = cel_rgb(0x203040),
                                                           .ambient.color = cel_rgb(0x808080)});
    cel_add_light(frame, &SUN);
    for (cel_sprite *sprite = bench->sprites; sprite < bench->sprites + bench->count; sprite++) {
        sprite->time += 1 / 60.0;
        if (bench->atlas) continue;
        cel_draw_desc draw = bench->draw;
        draw.position = sprite->position;
        draw.rotation.y = sprite->yaw;
        draw.scale = (cel_vec3){sprite->scale, sprite->scale, sprite->scale};
        draw.time = (float)sprite->time;
        cel_draw_model(frame, bench->model, &draw);
    }
    cel_draw_sprites(frame, bench->atlas, bench->sprites, (size_t)bench->count, NULL);
    cel_error error;
    require(cel_frame_submit(frame, &error), &error);
}

static void finish(void *bench) { cel_renderer_wait(((Bench *)bench)->renderer, NULL); }

static double measure(Bench *bench, int count) {
    place_crowd(bench, count);
    FrameTimes times = time_frames(bench, submit, finish);
    printf("%6d %-7s %8.2f ms a frame, %7.2f ms on the calling thread, %5u draws\n", count,
           bench->atlas ? "sprites" : "models", times.whole, times.caller,
           cel_renderer_stats(bench->renderer).draw_calls);
    return times.whole;
}

// Calls the baker every 16 ms, as a game would.
static cel_atlas *bake(const Bench *bench, cel_baker *baker, const char *key) {
    cel_error error;
    cel_bake_desc desc = {bench->model,    bench->draw, &(cel_bake_row){.clip = bench->draw.clip}, 1, .width = 64,
                          .directions = 8, .pitch = 30};
    require(cel_baker_enqueue(baker, key, &desc, &error), &error);
    double longest = 0;
    int updates = 0;
    for (; cel_baker_state(baker, key, &error) == CEL_BAKE_PENDING; updates++) {
        double start = milliseconds_on(CLOCK_MONOTONIC);
        cel_baker_update(baker, BUDGET / 1000);
        longest = fmax(longest, milliseconds_on(CLOCK_MONOTONIC) - start);
        usleep(16000);
    }
    require(cel_baker_get(baker, key), &error);
    printf("The %s bake took %d updates with a budget of %g ms, and the longest took %.1f ms\n", key, updates, BUDGET,
           longest);
    return cel_baker_get(baker, key);
}

int main(int count, char **words) {
    if (count < 3) {
        fputs("Usage: sprites MODEL CLIP [HIDDEN_NODE]...\n", stderr);
        return 2;
    }
    static cel_sprite sprites[HORDE];
    cel_error error;
    cel_model_info info;
    Bench bench = {
        cel_renderer_create(NULL, &error), .sprites = sprites,
        .draw = {
            .clip = words[2], .loop = true, .hide = (const char *const *)words + 3, .hide_count = (size_t)count - 3}};
    require(bench.renderer, &error);
    bench.target = cel_texture_create(bench.renderer, &(cel_texture_desc){.image = {WIDTH, HEIGHT}}, &error);
    bench.model = cel_model_load(bench.renderer, words[1], &error);
    cel_baker *baker = cel_baker_create(bench.renderer, &error);
    require(bench.target && bench.model && baker && cel_model_get_info(bench.model, &info, &error), &error);
    bench.height = info.bounds.max.y - info.bounds.min.y;
    printf("%dx%d on %s\n", WIDTH, HEIGHT, cel_renderer_device_name(bench.renderer));

    bake(&bench, baker, "first");
    cel_atlas *atlas = bake(&bench, baker, "second");
    double models = measure(&bench, CROWD);
    bench.atlas = atlas;
    printf("Sprites cost %.2f%% of the models' frame (target: at most 5%%)\n", 100 * measure(&bench, CROWD) / models);
    measure(&bench, HORDE);
    cel_renderer_destroy(bench.renderer);
    return 0;
}
