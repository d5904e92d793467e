// A steady frame allocates nothing, and a long run holds memory level.
#include <dlfcn.h>
#include <malloc.h>
#include <stdlib.h>

#include "base/system.h"
#include "support/pixels.h"

// Celadon's own calls to the allocator, as opposed to the driver's.
static size_t allocations;

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes(void);
static size_t heap_bytes(void) { return __sanitizer_get_current_allocated_bytes(); }
static bool start_counting(void) { return false; }
#else
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

static struct dl_find_object library;

static void note_caller(const void *caller) {
    if (caller >= library.dlfo_map_start && caller < library.dlfo_map_end) allocations++;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
void *calloc(size_t count, size_t size) {
    note_caller(__builtin_return_address(0));
    return __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size) {
    note_caller(__builtin_return_address(0));
    return __libc_realloc(memory, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static bool start_counting(void) { return _dl_find_object((void *)cel_version(), &library) == 0; }

static size_t heap_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
#endif

static Rig open_small(Test *test) {
    // The layer keeps records of its own, and is slow.
    system_set_variable("CELADON_VALIDATE", "0");
    Rig rig = rig_open(test, NULL);
    rig.desc.width = rig.desc.height = 16;
    rig.desc.hdr = false;
    rig.desc.pipeline.shadows = (cel_shadow_settings){.resolution = 64, .atlas_size = 256};
    return rig;
}

static cel_model *load_frog(Rig *rig) {
    return cel_model_load(rig->renderer, test_source_path(rig->test, "examples/models/frog.glb"), NULL);
}

static void set_up_draw(cel_params *params, const cel_draw_context *context, void *user) {
    cel_params_set(params, "_Metallic", cel_float_value(1));
}

static void draw_busy_frame(Rig *rig, const cel_model *frog, cel_material *material, int number) {
    rig->desc.time = (float)number / 60;
    cel_material_set(material, "_Smoothness", cel_float_value((float)(number % 10) / 10), NULL);
    cel_frame *frame = rig_begin(rig);
    cel_add_light(frame, &(cel_light){"sun", .rotation = {50, 30, 0}, .intensity = 1, .shadows = CEL_SHADOWS_HARD});
    cel_add_light(frame, &(cel_light){.type = CEL_LIGHT_POINT, .position = {0, 2, 0}, .intensity = 1});
    cel_draw_mesh(frame, rig->plane, &(cel_draw_desc){material, .setup = set_up_draw});
    cel_draw_model(frame, frog, &(cel_draw_desc){.clip = "Walk", .time = rig->desc.time, .loop = true});
    cel_draw_lines(frame, &(cel_line){.to = {1, 1, 1}}, 1, NULL);
    cel_readback *readback = cel_frame_read(frame, NULL);
    assert_true(cel_readback_get(readback, &(cel_image){0}, NULL));
    cel_readback_destroy(readback);
}

TEST(a_steady_frame_allocates_nothing) {
    if (!start_counting()) skip();
    Rig rig = open_small(test);
    rig.desc.pipeline.tonemap = CEL_TONEMAP_REINHARD;
    cel_model *frog = load_frog(&rig);
    cel_material *material = rig_material(&rig, "Celadon/Lit", "");
    for (int number = 0; number < 8; number++) draw_busy_frame(&rig, frog, material, number);
    assert_true(allocations > 0);
    allocations = 0;
    for (int number = 8; number < 200; number++) draw_busy_frame(&rig, frog, material, number);
    assert_int_equal(allocations, 0);
    rig_close(&rig);
}

// A level's worth of loading, 100 frames of which one fails, and the unloading.
static void play_level(Rig *rig, const cel_texture *target) {
    cel_model *frog = load_frog(rig);
    cel_material *material = rig_material(rig, "Celadon/Unlit", "");
    cel_texture *texture =
        cel_texture_create(rig->renderer, &(cel_texture_desc){.image = {1, 1, .pixels = "rgba"}}, NULL);
    for (int number = 0; number < 100; number++) {
        cel_material_set(material, "_BaseMap", cel_texture_value(number == 50 ? target : texture), NULL);
        cel_frame *frame = rig_begin(rig);
        cel_draw_mesh(frame, rig->cube, &(cel_draw_desc){material});
        if (number % 25 == 1)
            cel_draw_model(frame, frog, &(cel_draw_desc){material, .clip = "Walk", .time = (float)number / 100});
        assert_int_equal(cel_frame_submit(frame, NULL), number != 50);
        diagnostics_clear(rig->test->diagnostics);
    }
    cel_model_destroy(frog);
    cel_material_destroy(material);
    cel_texture_destroy(texture);
    assert_true(cel_renderer_wait(rig->renderer, NULL));
}

TEST(ten_thousand_frames_hold_memory_level) {
    Rig rig = open_small(test);
    rig.desc.target = cel_texture_create(rig.renderer, &(cel_texture_desc){.image = {16, 16}}, NULL);
    // These keep their shaders loaded from one level to the next.
    rig_material(&rig, "Celadon/Unlit", "");
    rig_material(&rig, "Celadon/Lit", "");
    size_t settled = 0;
    for (int level = 0; level < 100; level++) {
        Arena arena = {0}, *outer = test->arena;
        test->arena = &arena;
        play_level(&rig, rig.desc.target);
        test->arena = outer;
        arena_free(&arena);
        if (level == 9) settled = heap_bytes();
    }
    // Under 16 bytes a frame, which is less than the smallest allocation.
    assert_near((double)heap_bytes(), (double)settled, 9000 * 15);
    rig_close(&rig);
}

TEST_MAIN(TEST_CASE(a_steady_frame_allocates_nothing), TEST_CASE(ten_thousand_frames_hold_memory_level))
