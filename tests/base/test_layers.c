// scripts/check-layers, on small trees of its own.
#include "support/test.h"

static Run check(Test *test, const char *root, const char *file, const char *header) {
    test_write(test, text_format(test->arena, "%s/src/%s", root, file),
               text_format(test->arena, "\n#include %s\n", header));
    return RUN(test, test_source_path(test, "scripts/check-layers"), root);
}

TEST(a_layer_may_use_only_those_before_it) {
    assert_status(check(test, "down", "render/a.c", "\"gpu/gpu.h\""), 0);
    Run up = check(test, "up", "hlsl/a.c", "\"shader/shader.h\"");
    assert_status(up, 1);
    assert_contains(up.errors, "src/hlsl/a.c:2");
    assert_status(check(test, "round", "hlsl/a.c", "\"base/../shader/shader.h\""), 1);
    assert_status(check(test, "new", "sound/a.c", "\"base/text.h\""), 1);
}

TEST(only_the_gpu_layer_includes_vulkan) {
    assert_status(check(test, "own", "gpu/a.c", "<vulkan/vulkan.h>"), 0);
    assert_status(check(test, "other", "cli/a.c", "<vulkan/vulkan.h>"), 1);
}

TEST_MAIN(TEST_CASE(a_layer_may_use_only_those_before_it), TEST_CASE(only_the_gpu_layer_includes_vulkan))
