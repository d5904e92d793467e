#include "looks/stage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

Image stage_draw(Test *test, const char *const *scene_and_settings) {
    const char *output = test_path(test, "picture.png");
    const char *start[] = {CELADON_COMMAND, "render", test_write(test, "scene.yaml", scene_and_settings[0]), "-o",
                           output};
    StringArray words = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++) ARRAY_PUSH(test->arena, &words, start[i]);
    for (const char *const *setting = scene_and_settings + 1; *setting; setting++)
        ARRAY_PUSH(test->arena, &words, text_format(test->arena, "--set=%s", *setting));
    ARRAY_PUSH(test->arena, &words, NULL);
    assert_status(test_run(test, words.items), 0);
    Image image;
    assert_true(image_read(test->arena, output, &image, test->diagnostics));
    return image;
}

double stage_linear(int byte) {
    double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static int column_of(const Image *image, double x) {
    return (int)floor(image->width / 2.0 + x * STAGE_PIXELS_PER_METRE);
}

static int row_of(const Image *image, double y) { return (int)floor(image->height / 2.0 - y * STAGE_PIXELS_PER_METRE); }

Shade stage_at(const Image *image, double x, double y) {
    const uint8_t *pixel = image_pixel(image, column_of(image, x), row_of(image, y));
    return (Shade){stage_linear(pixel[0]), stage_linear(pixel[1]), stage_linear(pixel[2]), pixel[3] / 255.0};
}

Image stage_crop(Test *test, const Image *image, Patch patch) {
    int left = column_of(image, patch.x - patch.width / 2);
    int top = row_of(image, patch.y + patch.height / 2);
    Image crop = image_create(test->arena, (int)(patch.width * STAGE_PIXELS_PER_METRE),
                              (int)(patch.height * STAGE_PIXELS_PER_METRE));
    assert_true(left >= 0 && top >= 0 && left + crop.width <= image->width && top + crop.height <= image->height);
    for (int y = 0; y < crop.height; y++)
        memcpy(image_pixel(&crop, 0, y), image_pixel(image, left, top + y), (size_t)crop.width * 4);
    return crop;
}

int stage_covered(const Image *image) {
    int count = 0;
    for (size_t i = 3; i < image_size(image); i += 4) count += image->pixels[i] > 127;
    return count;
}

double stage_difference(const Image *first, const Image *second) {
    assert_int_equal(image_size(first), image_size(second));
    double sum = 0;
    for (size_t i = 0; i < image_size(first); i++) sum += abs(first->pixels[i] - second->pixels[i]);
    return sum / (double)image_size(first);
}

void stage_texture(Test *test, const char *name, int width, int height, const uint32_t *texels) {
    Image image = image_create(test->arena, width, height);
    for (size_t i = 0; i < image_size(&image); i++) image.pixels[i] = (uint8_t)(texels[i / 4] >> (24 - 8 * (i % 4)));
    assert_true(image_write_png(test_path(test, name), &image, test->diagnostics));
}
