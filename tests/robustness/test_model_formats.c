// Corners of the glTF specification, and of what Assimp's headers say that it may give.
#include <math.h>

#include "asset/model.h"
#include "robustness/shell.h"

static Model *load(Test *test, const char *name, const char *pattern) {
    write_pattern(test, name, pattern, 0);
    diagnostics_clear(test->diagnostics);
    return model_load(test_path(test, name), NULL, test->diagnostics);
}

static size_t count_parts(Test *test, const char *pattern) {
    Model *model = load(test, "a.gltf", pattern);
    assert_no_errors(test);
    size_t count = model->parts.count;
    model_free(model);
    return count;
}

#define WITH_PRIMITIVES(primitives)                                                                     \
    "{'asset': {'version': '2.0'}, 'accessors': [{'count': 3, 'type': 'VEC3', 'componentType': 5126}]," \
    "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [" primitives "]}]}"

TEST(gltf_shows_what_the_specification_says) {
    assert_int_equal(count_parts(test, GLTF("3", "'nodes': [{'mesh': 0}], 'scenes': [{'nodes': [0]}]")), 1);
    assert_int_equal(count_parts(test, GLTF("3", "'nodes': [{'mesh': 0}], 'scenes': [{}]")), 0);
    assert_int_equal(
        count_parts(test, WITH_PRIMITIVES("{'attributes': {'NORMAL': 0}}, {'attributes': {'POSITION': 0}}")), 1);
    assert_diagnosed(test, "no_positions");
    assert_int_equal(count_parts(test, WITH_PRIMITIVES("{'attributes': {'POSITION': 0}, 'targets': [{'COLOR_0': 0}]}")),
                     1);
    assert_diagnosed(test, "unsupported_morph");
    assert_int_equal(count_parts(test, "{'asset': {'version': '2.1', 'minVersion': '2.0'}}"), 0);
    assert_null(load(test, "a.gltf", "{'asset': {'version': '2.1', 'minVersion': '2.1'}}"));
    assert_contains(assert_diagnosed(test, "bad_model")->message, "2.1");
}

TEST(assimp_normals_are_unit_and_numbers_finite) {
    Model *model = load(test, "a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 3 4\nvt 1e39 0\nf 1/1/1 2/1/1 3/1/1\n");
    assert_no_errors(test);
    const Mesh *mesh = model->meshes.items;
    assert_near(mesh->normals[1], 0.6, 1e-6);
    assert_near(mesh->normals[2], 0.8, 1e-6);
    assert_true(isfinite(mesh->uvs[0][0]));
    model_free(model);
}

static const char TILED[] =
    "<COLLADA version='1.4.1'><library_images><image id='i'><init_from>map.png</init_from></image></library_images>"
    "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><lambert><diffuse><texture texture='i' texcoord='UV'>"
    "<extra><technique profile='MAYA'><wrapU>0</wrapU><mirrorV>1</mirrorV><repeatU>2</repeatU><repeatV>3</repeatV>"
    "<offsetU>0.25</offsetU></technique></extra></texture></diffuse></lambert></technique>"
    "<extra><technique profile='GOOGLEEARTH'><double_sided>1</double_sided></technique></extra></profile_COMMON></effect></library_effects>"
    "<library_materials><material id='m'><instance_effect url='#e'/></material></library_materials>"
    "<library_visual_scenes><visual_scene id='s'><node id='n'/></visual_scene></library_visual_scenes>"
    "<scene><instance_visual_scene url='#s'/></scene></COLLADA>";

TEST(assimp_materials_keep_their_tiling_wrapping_and_sides) {
    Image map = image_create(test->arena, 1, 1);
    assert_true(image_write_png(test_path(test, "map.png"), &map, test->diagnostics));
    Model *model = load(test, "a.dae", TILED);
    assert_no_errors(test);
    ModelMaterial material = model->materials.items[0];
    model_free(model);
    ModelTexture base = material.maps[MODEL_MAP_BASE];
    assert_int_equal(base.image, 0);
    assert_true(material.double_sided);
    assert_int_equal(base.wrap_u, TEXTURE_WRAP_CLAMP);
    assert_int_equal(base.wrap_v, TEXTURE_WRAP_MIRROR);
    assert_near(base.scale[0], 2, 0);
    assert_near(base.scale[1], 3, 0);
    assert_near(base.offset[0], 0.25, 0);
}

TEST_MAIN(TEST_CASE(gltf_shows_what_the_specification_says), TEST_CASE(assimp_normals_are_unit_and_numbers_finite),
          TEST_CASE(assimp_materials_keep_their_tiling_wrapping_and_sides))
