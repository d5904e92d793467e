// A model whose every pixel can be worked out, and a reader of saved sheets that knows only Aseprite's layout.
#pragma once

#include "support/pixels.h"

// Unlit boxes under the node Root. Seen from the front, in units right of and above the origin:
//   Body  blue   -0.5 to 0.5, 0 to 2, and 1 deep. Its blend shape Tall adds 1 to its height.
//   Nose  red    -0.25 to 0.25, 1 to 1.5, and 0.5 to 1 in front.
//   Hand  green  0.5 to 1, 0.5 to 1, and 0.5 deep.
// The clip Wave lifts the hand by 1 between the times 1 and 2, and Walk moves Root 2 to the right in a second.
const char *dummy_write(Test *test, const char *name);

enum { DUMMY_BODY = 0x0000ff, DUMMY_NOSE = 0xff0000, DUMMY_HAND = 0x00ff00, ANY_COLOR = -1 };

// Runs a bake to its end. The baker keeps the atlas under the key "dummy".
cel_atlas *dummy_bake(Rig *rig, cel_baker *baker, const cel_bake_desc *desc);

typedef struct Saved {
    Test *test;
    const char *stem;
    json_t *document, *settings; // The first page's, and its meta.celadon.
    int pivot[2];
} Saved;

Saved saved_open(Test *test, const char *stem);
// The whole cell of a tag's frame, from whichever page holds it. `layer` is "", ".normals" or ".depth".
Image saved_layer(const Saved *saved, const char *tag, int frame, const char *layer);
static inline Image saved_cell(const Saved *saved, const char *tag, int frame) {
    return saved_layer(saved, tag, frame, "");
}
// The names of the first page's tags, each with its number of frames: "Walk:4 Wave:4".
const char *saved_tags(const Saved *saved);

uint32_t pixel_color(const uint8_t *pixel);
// "left right bottom top" of the opaque pixels of a colour, in pixels right of and above the pivot, or "none".
const char *saved_span(const Saved *saved, const char *tag, int frame, int color);
