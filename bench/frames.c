// How a frame's cost grows with its lights and objects, and the cost of a crowd at 1080p.
// Usage: frames lights|objects [PICTURE], or frames crowd MODEL [PICTURE]. CELADON_DEVICE chooses the device.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "frame_timing.h"

static const float FIELD = 20; // The side of the square on which everything stands, in metres.

typedef struct Bench {
    int width, height;
    int lights, objects;
    float light_range;
    bool shadows, no_instancing;
    cel_renderer *renderer;
    cel_texture *target;
    cel_mesh *ground, *mesh;
    cel_model *model;
    cel_model_info info;
    float time;
} Bench;

// The place of one of `count` things spread evenly over the field.
static cel_vec3 spread(int index, int count, float height) {
    int side = (int)ceil(sqrt(count)), row = index / side;
    return (cel_vec3){FIELD * (((float)(index % side) + 0.5f) / (float)side - 0.5f), height,
                      FIELD * (((float)row + 0.5f) / (float)side - 0.5f)};
}

// Each character has a pose of its own.
static void draw_object(const Bench *bench, cel_frame *frame, int index) {
    float size = FIELD / sqrtf((float)bench->objects) / 2;
    if (!bench->model) {
        cel_draw_mesh(
            frame, bench->mesh,
            &(cel_draw_desc){.position = spread(index, bench->objects, size / 2), .scale = {size, size, size}});
        return;
    }
    cel_bounds box = bench->info.bounds;
    float scale = 2 * size / fmaxf(box.max.y - box.min.y, box.max.z - box.min.z);
    cel_draw_model(frame, bench->model,
                   &(cel_draw_desc){.position = spread(index, bench->objects, 0),
                                    .rotation = {0, (float)index * 37, 0},
                                    .scale = {scale, scale, scale},
                                    .clip = bench->info.clip_names[index % bench->info.clip_count],
                                    .time = bench->time + (float)index * 0.013f,
                                    .loop = true});
}

static cel_frame *describe(Bench *bench, const cel_texture *target) {
    cel_vec3 eye = {0, 15, -19};
    cel_frame *frame =
        cel_frame_begin(bench->renderer,
                        &(cel_frame_desc){bench->width, bench->height, target,
                                          .camera = {eye, cel_look_at(eye, (cel_vec3){0, 0, -2}), 45, .far_plane = 100},
                                          .background = cel_rgb(0), .ambient.color = cel_rgb(0x202020),
                                          .pipeline.no_instancing = bench->no_instancing});
    cel_add_light(frame, &(cel_light){.rotation = {50, 30, 0},
                                      .intensity = 0.3f,
                                      .shadows = bench->shadows ? CEL_SHADOWS_SOFT : CEL_SHADOWS_NONE});
    for (int i = 0; i < bench->lights; i++)
        cel_add_light(frame, &(cel_light){.type = CEL_LIGHT_POINT,
                                          .position = spread(i, bench->lights, bench->light_range / 2),
                                          .color = {i % 3 == 0, i % 3 == 1, i % 3 == 2, 1},
                                          .intensity = bench->light_range * bench->light_range / 4,
                                          .range = bench->light_range});
    cel_draw_mesh(frame, bench->ground, &(cel_draw_desc){.scale = {4, 1, 4}, .no_shadows = true});
    for (int i = 0; i < bench->objects; i++) draw_object(bench, frame, i);
    bench->time += 1 / 60.0f;
    return frame;
}

static void submit(void *bench) {
    cel_error error;
    require(cel_frame_submit(describe(bench, ((Bench *)bench)->target), &error), &error);
}

static void finish(void *bench) { cel_renderer_wait(((Bench *)bench)->renderer, NULL); }

static FrameTimes measure(Bench *bench) {
    FrameTimes times = time_frames(bench, submit, finish);
    cel_stats stats = cel_renderer_stats(bench->renderer);
    printf(
        "%5u lights, %6u meshes, %5u draws, %8llu triangles: %7.2f ms a frame, %6.3f ms on the calling thread, %7.2f ms on all\n",
        stats.lights - 1, stats.objects - stats.culled, stats.draw_calls, (unsigned long long)stats.triangles,
        times.whole, times.caller, times.process);
    return times;
}

static void start(Bench *bench, const char *primitive, const char *model) {
    cel_error error;
    cel_renderer *renderer = bench->renderer = cel_renderer_create(NULL, &error);
    require(renderer, &error);
    bench->target = cel_texture_create(renderer, &(cel_texture_desc){.image = {bench->width, bench->height}}, &error);
    bench->ground = cel_mesh_create(renderer, &(cel_mesh_desc){.primitive = "plane"}, &error);
    if (model) bench->model = cel_model_load(renderer, model, &error);
    else bench->mesh = cel_mesh_create(renderer, &(cel_mesh_desc){.primitive = primitive}, &error);
    require(bench->target && bench->ground && (bench->model || bench->mesh), &error);
    if (model) cel_model_get_info(bench->model, &bench->info, NULL);
    printf("%dx%d on %s, with a %ssun and lights of range %g m over a field %g m wide\n", bench->width, bench->height,
           cel_renderer_device_name(bench->renderer), bench->shadows ? "shadowed " : "", bench->light_range, FIELD);
}

static void compare_lights(Bench *bench) {
    *bench = (Bench){1280, 720, .lights = 16, .objects = 100, .light_range = 0.4f};
    start(bench, "sphere", NULL);
    FrameTimes few = measure(bench);
    bench->lights = 1024;
    printf("1,024 lights cost %.2f times the frame with 16 (target: at most 2)\n", measure(bench).whole / few.whole);
}

static void compare_objects(Bench *bench) {
    *bench = (Bench){320, 180, .lights = 16, .light_range = 2};
    start(bench, "cube", NULL);
    for (int apart = 0; apart < 2; apart++) {
        bench->no_instancing = apart;
        bench->objects = 1000;
        FrameTimes few = measure(bench);
        bench->objects = 10000;
        printf("Ten times the objects, %s, cost %.2f times the CPU time (target: at most 10)\n",
               apart ? "each a draw" : "instanced", measure(bench).caller / few.caller);
    }
}

static void measure_crowd(Bench *bench, const char *model) {
    *bench = (Bench){1920, 1080, .lights = 1024, .objects = 500, .light_range = 1, .shadows = true};
    start(bench, NULL, model);
    if (bench->info.clip_count) measure(bench);
    else require(false, &(cel_error){.message = "the model has no clips"});
}

int main(int count, char **words) {
    Bench bench;
    int used = 2;
    if (count > 1 && !strcmp(words[1], "lights")) {
        compare_lights(&bench);
    } else if (count > 1 && !strcmp(words[1], "objects")) {
        compare_objects(&bench);
    } else if (count > 2 && !strcmp(words[1], "crowd")) {
        measure_crowd(&bench, words[used++]);
    } else {
        fputs("Usage: frames lights|objects [PICTURE], or frames crowd MODEL [PICTURE]\n", stderr);
        return 2;
    }
    cel_error error;
    if (count > used) require(cel_frame_save(describe(&bench, NULL), words[used], &error), &error);
    cel_renderer_destroy(bench.renderer);
    return 0;
}
