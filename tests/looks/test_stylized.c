// Lit, Unlit, Toon, Dissolve and Water, each effect beside the case without it.
#include <math.h>
#include <stdlib.h>

#include "looks/stage.h"

static const char *const PATHS[] = {"pipeline.path=forward", "pipeline.path=forward+"};

TEST(lit_follows_its_formula_and_unlit_ignores_light) {
    Image image = STAGE_DRAW(test, STAGE_FRONT
                             "lights: {sun: {rotation: [0, 60, 0], intensity: 1}}\n"
                             "materials:\n"
                             "  lit: {shader: Celadon/Lit, properties: {_BaseColor: '#ff0000', _Smoothness: 0}}\n"
                             "  unlit: {shader: Celadon/Unlit, properties: {_BaseColor: '#804020'}}\n"
                             "objects:\n"
                             "  a: {mesh: quad, material: lit, position: [-1, 0, 0]}\n"
                             "  b: {mesh: quad, material: unlit, position: [1, 0, 0]}\n");
    // At roughness 1 the GGX lobe is flat, which leaves 1 / (6 (L.H)^2), and L.H is the cosine of 30 degrees.
    double highlight = 0.04 / (6 * 0.75);
    assert_near(stage_at(&image, -1, 0).red, 0.5 * (0.96 + highlight), 0.005);
    assert_near(stage_at(&image, -1, 0).green, 0.5 * highlight, 0.001);
    assert_near(stage_at(&image, 1, 0).red, stage_linear(0x80), 0.002);
}

// The share of covered pixels whose red is in the middle three fifths of the picture's range.
static double in_between_share(const Image *image) {
    int darkest = 255;
    int brightest = 0;
    for (size_t i = 0; i < image_size(image); i += 4) {
        if (!image->pixels[i + 3]) continue;
        darkest = MINIMUM(darkest, image->pixels[i]);
        brightest = MAXIMUM(brightest, image->pixels[i]);
    }
    assert_true(brightest - darkest > 50);
    int between = 0;
    for (size_t i = 0; i < image_size(image); i += 4)
        between +=
            image->pixels[i + 3] && abs(2 * image->pixels[i] - darkest - brightest) < 0.6 * (brightest - darkest);
    return (double)between / stage_covered(image);
}

TEST(toon_has_under_a_third_of_lits_in_between_pixels) {
    Image image =
        STAGE_DRAW(test, STAGE_FRONT "lights: {sun: {rotation: [30, 50, 0]}}\n"
                                     "materials: {toon: {shader: Celadon/Toon}}\n"
                                     "objects:\n"
                                     "  lit: {mesh: sphere, scale: 3, position: [-2, 0, 0]}\n"
                                     "  toon: {mesh: sphere, scale: 3, position: [2, 0, 0], material: toon}\n");
    Image lit = stage_crop(test, &image, (Patch){-2, 0, 4, 4});
    Image toon = stage_crop(test, &image, (Patch){2, 0, 4, 4});
    assert_true(in_between_share(&toon) < in_between_share(&lit) / 3);
}

TEST(toon_shadows_take_the_tint_and_extra_lights_add_on_both_paths) {
    const char *scene =
        STAGE_ABOVE "lights:\n"
                    "  sun: {rotation: [45, 90, 0], shadows: hard}\n"
                    "  fill: {rotation: [60, 0, 0], color: '#00ff00', intensity: 0.25}\n"
                    "  lamp: {type: point, position: [-3, 1, 1], range: 1.5, color: '#0000ff', intensity: 0.5}\n"
                    "materials:\n"
                    "  toon: {shader: Celadon/Toon, properties: {_BaseColor: '#bcbcbc', _ShadowTint: '#800000',\n"
                    "                                            _HighlightSize: 0, _FalloffBands: 0}}\n"
                    "objects:\n"
                    "  ground: {mesh: plane, material: toon}\n"
                    "  ball: {mesh: sphere, material: toon, position: [0, 2, 0]}\n";
    double albedo = stage_linear(0xbc);
    for (size_t i = 0; i < COUNT_OF(PATHS); i++) {
        Image image = STAGE_DRAW(test, scene, PATHS[i]);
        Shade open = stage_at(&image, 2, 1.5);
        assert_near(open.red, albedo, 0.01);
        assert_near(open.green, albedo * 1.25, 0.01);
        assert_near(stage_at(&image, 2, 0).red, albedo * stage_linear(0x80), 0.005);
        assert_near(stage_at(&image, 0.45, 0).red, albedo * stage_linear(0x80), 0.005); // The ball's far side.
        double window = pow(1 - pow(1 / 1.5, 4), 2);
        assert_near(stage_at(&image, -3, 1).blue - open.blue, albedo * 0.5 * window, 0.015);
    }
}

TEST(a_dissolves_shadow_is_gone_at_one) {
    Image image = STAGE_DRAW(test, STAGE_ABOVE "lights: {sun: {rotation: [45, 90, 0], shadows: hard}}\n"
                                               "materials:\n"
                                               "  whole: {shader: Celadon/Dissolve}\n"
                                               "  gone: {shader: Celadon/Dissolve, properties: {_Dissolve: 1}}\n"
                                               "objects:\n"
                                               "  ground: {mesh: plane}\n"
                                               "  a: {mesh: cube, material: whole, position: [0, 2, 1]}\n"
                                               "  b: {mesh: cube, material: gone, position: [0, 2, -1]}\n");
    double open = stage_at(&image, -2, 0).red;
    assert_true(stage_at(&image, 2, 1).red < 0.1 * open);
    Image shadow = stage_crop(test, &image, (Patch){2, -1, 2, 1});
    Image ground = stage_crop(test, &image, (Patch){-2, -1, 2, 1});
    assert_near(stage_difference(&shadow, &ground), 0, 0.01);
}

static int count_glowing(const Image *image) {
    int count = 0;
    for (size_t i = 0; i < image_size(image); i += 4) {
        const uint8_t *pixel = image->pixels + i;
        if (!pixel[3] || !pixel[0]) continue;
        assert_near(stage_linear(pixel[1]) / stage_linear(pixel[0]), 0.25, 0.02);
        count++;
    }
    return count;
}

TEST(three_objects_with_one_material_dissolve_by_three_amounts) {
    // With no light, only the edge has a colour. The high bits of a user value are not the shader's.
    Image image = STAGE_DRAW(
        test, STAGE_FRONT "lights: {}\n"
                          "materials:\n"
                          "  burn: {shader: Celadon/Dissolve, properties: {_HeightRamp: 1, _EdgeColor: [1, 0.25, 0]}}\n"
                          "objects:\n"
                          "  a: {mesh: quad, scale: 2, material: burn, position: [-2.5, 0, 0], user_value: 65536}\n"
                          "  b: {mesh: quad, scale: 2, material: burn, user_value: 16384}\n"
                          "  c: {mesh: quad, scale: 2, material: burn, position: [2.5, 0, 0], user_value: 49152}\n");
    const double left[] = {1, 0.75, 0.25};
    for (int i = 0; i < 3; i++) {
        Image quad = stage_crop(test, &image, (Patch){2.5 * (i - 1), 0, 2, 2});
        assert_near(stage_covered(&quad) / (64.0 * 64), left[i], 0.02);
        assert_near(count_glowing(&quad) / 64.0, i ? 0.045 * 64 : 0, i ? 1 : 0);
    }
}

// The bed falls away toward +X, from the surface at the left edge of the view.
#define SHORE                                                                                               \
    "lights: {sun: {rotation: [25, 0, 0]}}\n"                                                               \
    "materials:\n"                                                                                          \
    "  sand: {shader: Celadon/Unlit, properties: {_BaseColor: '#c0c0c0'}}\n"                                \
    "  sea: {shader: Celadon/Water, properties: {_FoamWidth: 0, _Caustics: 0, _WaveHeight: 0}}\n"           \
    "objects:\n"                                                                                            \
    "  bed: {mesh: plane, material: sand, position: [-4, 0, 0], rotation: [0, 0, -20], scale: [4, 1, 4]}\n" \
    "  sea: {mesh: plane, material: sea, scale: [4, 1, 4]}\n"

static double blueness(Shade shade) { return shade.blue / (shade.red + shade.green + shade.blue); }

TEST(water_grows_bluer_with_depth_under_either_projection) {
    const char *const scenes[] = {STAGE_ABOVE SHORE,
                                  STAGE_BARE "camera: {position: [0, 10, 0], rotation: [90, 0, 0], fov: 22.6}\n" SHORE};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        Image image = STAGE_DRAW(test, scenes[i]);
        assert_true(blueness(stage_at(&image, -3.8, 0)) + 0.03 < blueness(stage_at(&image, -1.5, 0)));
        assert_true(blueness(stage_at(&image, -1.5, 0)) + 0.03 < blueness(stage_at(&image, 3.5, 0)));
    }
}

TEST(water_moves_with_time_and_is_calmer_at_the_shore) {
    // One opaque colour at every depth, so that only the normals can change the picture.
#define MILK "_ShallowColor=#ffffff", "_DeepColor=#ffffff"
    Image first = STAGE_DRAW(test, STAGE_ABOVE SHORE, MILK);
    Image later = STAGE_DRAW(test, STAGE_ABOVE SHORE, MILK, "time=3");
    Image offset = STAGE_DRAW(test, STAGE_ABOVE SHORE, MILK, "time=5", "_TimeScale=0", "_TimeOffset=3");
    assert_near(stage_difference(&later, &offset), 0, 0.01);
    double change[2];
    for (int deep = 0; deep < 2; deep++) {
        Patch patch = {deep ? 3 : -3.75, 0, 0.5, 4};
        Image before = stage_crop(test, &first, patch);
        Image after = stage_crop(test, &later, patch);
        change[deep] = stage_difference(&before, &after);
    }
    assert_true(change[1] > 3);
    assert_true(change[0] < change[1] / 3);
}

TEST(toons_band_highlight_and_rim_lie_where_the_normals_say) {
    // The sun is at the left of a ball of radius 2, whose albedo is red. Its highlight is blue and its rim green.
    const char *scene = STAGE_FRONT
        "lights: {sun: {rotation: [0, 90, 0]}}\n"
        "materials: {toon: {shader: Celadon/Toon, properties: {_BaseColor: '#ff0000', _ShadowTint: '#000000', _BandOffset: 0.1,\n"
        "            _HighlightColor: [0, 0, 0.5], _HighlightSize: 0.2, _RimColor: [0, 1, 0], _RimWidth: 0.4}}}\n"
        "objects: {ball: {mesh: sphere, scale: 4, material: toon}}\n";
    Image hard = STAGE_DRAW(test, scene), soft = STAGE_DRAW(test, scene, "_BandSmoothness=0.1");
    // Half-Lambert is 0.5 - x / 4, which is 0.6 at -0.4.
    assert_near(stage_at(&hard, -0.5, 0).red, 1, 0.001);
    assert_near(stage_at(&hard, -0.3, 0).red, 0, 0.001);
    assert_near(stage_at(&soft, -0.4, 0).red, 0.5, 0.05);
    assert_near(stage_at(&soft, -0.2, 0).red, 0.156, 0.05);
    // The half vector meets the ball at 45 degrees, and the highlight reaches 11.5 degrees from there.
    assert_near(stage_at(&hard, -2 * sin(glm_rad(36)), 0).blue, 0.5, 0.005);
    assert_near(stage_at(&hard, -2 * sin(glm_rad(31)), 0).blue, 0, 0.001);
    assert_near(stage_at(&hard, -1.93, 0).green, 0.3, 0.005);
    assert_near(stage_at(&hard, -1.7, 0).green, 0, 0.001);
    assert_near(stage_at(&hard, 1.93, 0).green, 0, 0.001);

    // A flat face that is as lit, and as nearly edge-on, as that rim.
    Image flat = STAGE_DRAW(test, scene, "objects.ball.mesh=quad", "objects.ball.rotation=[0, 75, 0]");
    assert_near(stage_at(&flat, 0, 0).red, 1, 0.001);
    assert_near(stage_at(&flat, 0, 0).green, 0, 0.001);
}

TEST(a_dissolves_holes_move_with_the_object_and_its_inside_is_lit) {
    Image image =
        STAGE_DRAW(test, STAGE_FRONT
                   "lights: {sun: {}}\n"
                   "materials: {burn: {shader: Celadon/Dissolve, properties: {_Dissolve: 0.5, _Smoothness: 0}}}\n"
                   "objects:\n"
                   "  a: {mesh: quad, scale: 2, material: burn, position: [-3, 1, 0]}\n"
                   "  b: {mesh: quad, scale: 2, material: burn, position: [0, -1, 3]}\n"
                   "  back: {mesh: quad, material: burn, position: [3, 0, 0], rotation: [0, 180, 0],\n"
                   "         properties: {_Dissolve: 0, _InsideColor: '#ff8000'}}\n");
    Image first = stage_crop(test, &image, (Patch){-3, 1, 2, 2}),
          second = stage_crop(test, &image, (Patch){0, -1, 2, 2});
    assert_near(stage_covered(&first) / (64.0 * 64), 0.5, 0.2);
    assert_near(stage_difference(&first, &second), 0, 0.05);
    assert_near(stage_at(&image, 3, 0).green, 0.96 * stage_linear(0x80) + 0.04 / 6, 0.005);
}

// Opaque water with nothing but waves, a metre above its bed.
#define POOL                                                                                                            \
    "materials:\n"                                                                                                      \
    "  sand: {shader: Celadon/Unlit}\n"                                                                                 \
    "  sea: {shader: Celadon/Water, properties: {_ShallowColor: '#ffffff', _DeepColor: '#ffffff', _DepthDistance: 3,\n" \
    "        _ShoreCalm: 0, _Caustics: 0, _RippleNoise: 0, _FoamWidth: 0, _FresnelColor: '#00000000',\n"                \
    "        _HighlightColor: [0, 0, 0], _WaveHeight: 0.4, _WaveLength: 8, _WaveDirection: 80}}\n"                      \
    "objects: {bed: {mesh: plane, material: sand, position: [0, -1, 0], scale: 4}, sea: {mesh: 'grid:64:9', material: sea}}\n"
// With these, (red - green) / (red + green) is the slope along X.
#define CROSSED_SUNS \
    "lights: {red: {rotation: [45, 90, 0], color: '#ff0000'}, green: {rotation: [45, -90, 0], color: '#00ff00'}}\n"

static double slope_at(const Image *image, double x) {
    Shade shade = stage_at(image, x, 0);
    return (shade.red - shade.green) / (shade.red + shade.green);
}

TEST(waters_normals_are_the_slopes_of_its_waves) {
    Image slopes = STAGE_DRAW(test, STAGE_ABOVE POOL CROSSED_SUNS);
    // From black at the shore to white in the deep, the colour is 1 - exp(-depth).
    Image depths = STAGE_DRAW(test, STAGE_ABOVE POOL "lights: {}\n", "ambient=#ffffff", "_ShallowColor=#000000");
    double height = -log(1 - stage_at(&depths, -3.5, 0).red), lowest = height, highest = height;
    for (int column = 0; column < 7 * STAGE_PIXELS_PER_METRE; column++) {
        double x = -3.5 + (double)column / STAGE_PIXELS_PER_METRE;
        assert_near(-log(1 - stage_at(&depths, x, 0).red), height, 0.04);
        height += slope_at(&slopes, x) / STAGE_PIXELS_PER_METRE;
        lowest = fmin(lowest, height);
        highest = fmax(highest, height);
    }
    assert_in_range(100 * (highest - lowest), 35, 80);
}

TEST(waters_ripples_lie_in_world_xz_whatever_the_mesh_does) {
    const char *scene = STAGE_ABOVE POOL CROSSED_SUNS;
    Image level = STAGE_DRAW(test, scene, "_WaveHeight=0");
    Image rippled = STAGE_DRAW(test, scene, "_WaveHeight=0", "_RippleNoise=1");
    Image turned = STAGE_DRAW(test, scene, "_WaveHeight=0", "_RippleNoise=1", "objects.sea.rotation=[0, 70, 0]",
                              "objects.sea.scale=2");
    assert_true(stage_difference(&level, &rippled) > 1);
    assert_near(stage_difference(&turned, &rippled), 0, 0.05);
}

TEST(water_has_fresnel_a_highlight_and_broken_foam) {
    // Seen from 30 degrees above, with the sun opposite.
    Image glancing =
        STAGE_DRAW(test,
                   STAGE_BARE POOL "camera: {position: [0, 5, -8.66], look_at: [0, 0, 0], ortho_height: 4}\n"
                                   "lights: {sun: {rotation: [30, 180, 0]}}\n",
                   "ambient=#ffffff", "_WaveHeight=0", "_ShallowColor=#000000", "_DeepColor=#000000",
                   "_FresnelColor=#ff0000", "_FresnelPower=2", "_HighlightColor=[0, 0.5, 0]");
    assert_near(stage_at(&glancing, 0, 0).red, 0.25, 0.01);
    assert_near(stage_at(&glancing, 0, 0).green, 0.5, 0.01);

    // The foam reaches a depth of 1, which is 2.75 metres from the shore.
    Image image = STAGE_DRAW(test, STAGE_ABOVE SHORE, "_FoamWidth=1", "_FoamColor=#ff0000", "_ShallowColor=#000000",
                             "_DeepColor=#000000", "_FresnelColor=#00000000", "_HighlightColor=[0, 0, 0]");
    int foam[3] = {0};
    for (int row = 0; row < STAGE_HEIGHT; row++) {
        foam[0] += image_pixel(&image, 2, row)[0] > 100;
        foam[1] += image_pixel(&image, 40, row)[0] > 100;
        foam[2] += image_pixel(&image, 90, row)[0] > 100;
    }
    assert_int_equal(foam[0], STAGE_HEIGHT);
    assert_in_range(foam[1], 10, STAGE_HEIGHT - 10);
    assert_int_equal(foam[2], 0);
}

STAGE_MAIN(TEST_CASE(lit_follows_its_formula_and_unlit_ignores_light),
           TEST_CASE(toon_has_under_a_third_of_lits_in_between_pixels),
           TEST_CASE(toon_shadows_take_the_tint_and_extra_lights_add_on_both_paths),
           TEST_CASE(a_dissolves_shadow_is_gone_at_one),
           TEST_CASE(three_objects_with_one_material_dissolve_by_three_amounts),
           TEST_CASE(water_grows_bluer_with_depth_under_either_projection),
           TEST_CASE(water_moves_with_time_and_is_calmer_at_the_shore),
           TEST_CASE(toons_band_highlight_and_rim_lie_where_the_normals_say),
           TEST_CASE(a_dissolves_holes_move_with_the_object_and_its_inside_is_lit),
           TEST_CASE(waters_normals_are_the_slopes_of_its_waves),
           TEST_CASE(waters_ripples_lie_in_world_xz_whatever_the_mesh_does),
           TEST_CASE(water_has_fresnel_a_highlight_and_broken_foam))
