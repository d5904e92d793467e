// Real models, posed, against the bounds that Blender gives them.
#include "asset/pose.h"
#include "base/path.h"
#include "support/test.h"

static json_t *reference_cases(Test *test) {
    return json_object_get(test_json(test, test_read(test, test_sample_path(test, "reference/poses.json")).data),
                           "cases");
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static const char *sample_model(Test *test, const char *name) {
    return test_sample_path(test, text_format(test->arena, "models/%s", name));
}

static void check_pose(Test *test, const json_t *reference, const char *path, double tolerance) {
    Model *model = model_load(path, &(ModelOptions){.skip_images = true}, test->diagnostics);
    assert_no_errors(test);
    const char *animation = text_of(reference, "anim_file");
    if (animation) model_add_clips(model, sample_model(test, animation), NULL, NULL, test->diagnostics);
    int clip = model_find_clip(model, text_of(reference, "clip"), (Place){0}, test->diagnostics);
    assert_no_errors(test);
    Pose pose = pose_create(test->arena, model);
    pose_apply_clip(&pose, &model->clips.items[clip], (float)json_number_value(json_object_get(reference, "time_s")));
    pose_update(&pose);
    Bounds bounds = pose_bounds(&pose);
    model_free(model);
    double slack = tolerance * glm_vec3_distance(bounds.min, bounds.max);
    for (size_t axis = 0; axis < 3; axis++) {
        assert_near(axis ? bounds.min[axis] : -bounds.max[0],
                    json_number_value(json_array_get(json_object_get(reference, "bbox_min"), axis)), slack);
        assert_near(axis ? bounds.max[axis] : -bounds.min[0],
                    json_number_value(json_array_get(json_object_get(reference, "bbox_max"), axis)), slack);
    }
}

TEST(poses_have_blenders_bounds) {
    size_t index;
    json_t *cases = reference_cases(test), *reference;
    assert_true(json_array_size(cases) > 0);
    json_array_foreach(cases, index, reference)
        check_pose(test, reference, sample_model(test, text_of(reference, "model")), 0.002);
}

TEST(the_packed_fox_keeps_its_poses) {
    size_t index;
    json_t *cases = reference_cases(test), *reference;
    const char *fox = sample_model(test, "fox/Fox.glb");
    assert_status(RUN(test, "gltfpack", "-i", fox, "-o", "plain.glb"), 0);
    assert_status(RUN(test, "gltfpack", "-i", fox, "-o", "compressed.glb", "-c"), 0);
    assert_status(RUN(test, "gltfpack", "-i", fox, "-o", "filtered.gltf", "-cc"), 0);
    json_array_foreach(cases, index, reference) {
        if (!text_equal(text_of(reference, "model"), "fox/Fox.glb")) continue;
        check_pose(test, reference, test_path(test, "plain.glb"), 0.01);
        check_pose(test, reference, test_path(test, "compressed.glb"), 0.01);
        check_pose(test, reference, test_path(test, "filtered.gltf"), 0.01);
    }
}

TEST_MAIN(TEST_CASE(poses_have_blenders_bounds), TEST_CASE(the_packed_fox_keeps_its_poses))
