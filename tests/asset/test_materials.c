// A glTF file's materials, as they are drawn.
#include "support/gltf.h"
#include "support/pixels.h"

// A square of 2 by 2 on the ground, which faces up.
#define SQUARE(material, more)                                                   \
    "{'primitives': [{'material': " material ", 'mode': 6, 'attributes': {" more \
    "'POSITION': <VEC3 float -1 0 -1, -1 0 1, 1 0 1, 1 0 -1>}}]}"
#define UNLIT(color, more) \
    "{" more "'extensions': {'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': {'baseColorFactor': [" color "]}}"

TEST(unlit_colours_and_alpha_modes_follow_the_specification) {
    const char *path = test_write_gltf(
        test, "squares.glb",
        "'nodes': [{'mesh': 0, 'translation': [3, 0, 3]}, {'mesh': 1, 'translation': [0, 0, 3]}, {'mesh': 2, 'translation': [-3, 0, 3]},"
        "{'mesh': 3, 'translation': [3, 0, 0]}, {'mesh': 4}, {'mesh': 0, 'translation': [3, 0, -3], 'rotation': [1, 0, 0, 0]},"
        "{'mesh': 5, 'translation': [0, 0, -3], 'rotation': [1, 0, 0, 0]}, {'mesh': 0, 'translation': [-3, 0, -3], 'scale': [-1, 1, 1]}],"
        "'meshes': [" SQUARE("0", "") "," SQUARE("1", "'COLOR_0': <VEC3 float .5 .25 1, .5 .25 1, .5 .25 1, .5 .25 1>,") "," SQUARE("2", "") "," SQUARE("3", "") "," SQUARE(
            "4",
            "") "," SQUARE("5",
                           "") "],"
                               "'materials': [" UNLIT("0.2, 0.4, 0.6, 0.1", "") "," UNLIT("0.8, 0.8, 0.8, 1", "") "," UNLIT("1, 0.5, 0, 0.25", "'alphaMode': 'BLEND',") "," UNLIT(
                                   "1, 1, 1, 0.3",
                                   "'alphaMode': 'MASK',") "," UNLIT("1, 1, 1, 0.3",
                                                                     "'alphaMode': 'MASK', 'alphaCutoff': 0.2,") "," UNLIT("0, 1, 0, 1",
                                                                                                                           "'doubleSided': true,") "]");
    Rig rig = rig_open(test, NULL);
    cel_frame *frame = rig_begin(&rig);
    cel_draw_model(frame, cel_model_load(rig.renderer, path, NULL), NULL);
    Picture picture = rig_read(&rig, frame);
    assert_color(picture_at(picture, -3, 0, 3), 0.2, 0.4, 0.6, 0.005); // Opaque ignores alpha.
    assert_color(picture_at(picture, 0, 0, 3), 0.4, 0.2, 0.8, 0.005);  // Vertex colours multiply.
    assert_color(picture_at(picture, 3, 0, 3), 0.25, 0.125, 0, 0.005); // Blended over black.
    assert_color(picture_at(picture, -3, 0, 0), 0, 0, 0, 0.005);       // Under the default cutoff,
    assert_color(picture_at(picture, 0, 0, 0), 1, 1, 1, 0.005);        // and over its own.
    assert_color(picture_at(picture, -3, 0, -3), 0, 0, 0, 0.005);      // A back is culled,
    assert_color(picture_at(picture, 0, 0, -3), 0, 1, 0, 0.005);       // unless it is double-sided.
    assert_color(picture_at(picture, 3, 0, -3), 0.2, 0.4, 0.6, 0.005); // A mirrored node keeps its front.
    rig_close(&rig);
}

TEST_MAIN(TEST_CASE(unlit_colours_and_alpha_modes_follow_the_specification))
