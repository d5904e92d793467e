// The Retro family's three lighting modes, on both paths.
#include <math.h>

#include "looks/stage.h"

static const char *const PATHS[] = {"pipeline.path=forward", "pipeline.path=forward+"};

#define MODES                                                                                         \
    "materials:\n"                                                                                    \
    "  pixel: {shader: Celadon/Retro/Lite, properties: {_SnapStrength: 0}}\n"                         \
    "  vertex: {shader: Celadon/Retro/Lite, properties: {_SnapStrength: 0, _LightingMode: Vertex}}\n" \
    "  hybrid: {shader: Celadon/Retro/Lite, properties: {_SnapStrength: 0, _LightingMode: Vertex Hybrid}}\n"

// What a lamp of intensity 1 gives a surface that faces it.
static double falloff(double distance, double range) {
    return pow(1 - pow(distance / range, 4), 2) / (distance * distance);
}

TEST(vertex_mode_misses_a_small_pool_that_hybrid_keeps) {
    const char *scene = STAGE_FRONT MODES "lights:\n"
                                          "  a: {type: point, position: [-2.5, 0, -0.5], range: 1, intensity: 0.2}\n"
                                          "  b: {type: point, position: [0, 0, -0.5], range: 1, intensity: 0.2}\n"
                                          "  c: {type: point, position: [2.5, 0, -0.5], range: 1, intensity: 0.2}\n"
                                          "objects:\n"
                                          "  a: {mesh: quad, scale: 2.4, material: pixel, position: [-2.5, 0, 0]}\n"
                                          "  b: {mesh: quad, scale: 2.4, material: vertex}\n"
                                          "  c: {mesh: quad, scale: 2.4, material: hybrid, position: [2.5, 0, 0]}\n";
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Image image = STAGE_DRAW(test, scene, PATHS[i]);
        assert_near(stage_at(&image, -2.5, 0).red, 0.2 * falloff(0.5, 1), 0.01);
        assert_near(stage_at(&image, 0, 0).red, 0, 0.001);
        assert_near(stage_at(&image, 2.5, 0).red, 0.2 * falloff(0.5, 1), 0.01);
    }
}

TEST(in_hybrid_each_light_is_shadowed_only_by_itself) {
    // The red sun's shadow of the high block falls at (0, 0). The green lamp's shadow of the low block falls at
    // (0, 1.5).
    const char *scene = STAGE_ABOVE MODES
        "lights:\n"
        "  sun: {rotation: [45, 90, 0], color: '#ff0000', shadows: hard}\n"
        "  lamp: {type: point, position: [0, 1, 0], range: 8, color: '#00ff00', intensity: 0.8, shadows: hard}\n"
        "objects:\n"
        "  ground: {mesh: quad, rotation: [90, 0, 0], scale: 8, material: hybrid}\n"
        "  high: {mesh: cube, position: [-3, 3, 0]}\n"
        "  low: {mesh: cube, position: [0, 0.5, 0.75], scale: 0.25}\n";
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Image image = STAGE_DRAW(test, scene, PATHS[i]);
        assert_near(stage_at(&image, 0, 0).red, 0, 0.005);
        assert_near(stage_at(&image, 0, 0).green, 0.8 * falloff(1, 8), 0.015);
        assert_near(stage_at(&image, 0, 1.5).red, sqrt(0.5), 0.01);
        assert_near(stage_at(&image, 0, 1.5).green, 0, 0.005);
        assert_near(stage_at(&image, 0, -1.5).green, 0.8 * falloff(hypot(1, 1.5), 8) / hypot(1, 1.5), 0.01);
    }
}

TEST(vertex_mode_takes_eight_lights_by_importance_and_respects_masks) {
    // Nine equal red lamps, a dim green one that is important, and a bright blue one on another layer.
    TextBuilder scene = {.arena = test->arena};
    builder_add(&scene, STAGE_FRONT MODES "objects: {a: {mesh: quad, scale: 0.25, material: vertex}}\nlights:\n");
    for (int i = 0; i < 9; i++)
        builder_format(
            &scene, "  red%d: {type: point, position: [0, 0, -10], range: 99, color: '#ff0000', intensity: 10}\n", i);
    builder_add(&scene, "  green: {type: point, position: [0, 0, -10], range: 99, color: '#00ff00', importance: 1}\n"
                        "  blue: {type: point, position: [0, 0, -1], color: '#0000ff', importance: 1, layers: [3]}\n");
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Image image = STAGE_DRAW(test, builder_text(&scene), PATHS[i]);
        assert_near(stage_at(&image, 0, 0).red, 7 * 10 * falloff(10, 99), 0.01);
        assert_near(stage_at(&image, 0, 0).green, falloff(10, 99), 0.001);
        assert_near(stage_at(&image, 0, 0).blue, 0, 0.001);
    }
}

TEST(light_controls_scale_step_and_floor_the_light) {
    Image image =
        STAGE_DRAW(test, STAGE_FRONT MODES
                   "lights: {sun: {intensity: 0.3}}\n"
                   "objects:\n"
                   "  a: {mesh: quad, material: pixel, position: [-3, 0, 0]}\n"
                   "  b: {mesh: quad, material: pixel, position: [-1, 0, 0], properties: {_DirectIntensity: 2}}\n"
                   "  c: {mesh: quad, material: pixel, position: [1, 0, 0], properties: {_LightSteps: 2}}\n"
                   "  d: {mesh: quad, material: pixel, position: [3, 0, 0], properties: {_MinimumLight: 0.4}}\n");
    const double expected[] = {0.3, 0.6, 0.5, 0.4};
    for (int i = 0; i < 4; i++) assert_near(stage_at(&image, 2 * i - 3, 0).red, expected[i], 0.005);
}

TEST_MAIN(TEST_CASE(vertex_mode_misses_a_small_pool_that_hybrid_keeps),
          TEST_CASE(in_hybrid_each_light_is_shadowed_only_by_itself),
          TEST_CASE(vertex_mode_takes_eight_lights_by_importance_and_respects_masks),
          TEST_CASE(light_controls_scale_step_and_floor_the_light))
