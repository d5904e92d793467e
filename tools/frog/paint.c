// The texture: each region is a function from (u, v) to a colour.
#include <math.h>

#include "frog.h"

enum { SIDE = 256, MARGIN = 4, SAMPLES = 4 };

enum {
    GREEN = 0x86c79a,
    DEEP_GREEN = 0x4f9d7c,
    CREAM = 0xf3efcf,
    INK = 0x23262f,
    INDIGO = 0x3d5490,
    PALE_INDIGO = 0x7f9bd0,
    WHITE = 0xfbfaf2,
};

static float fraction(float x) { return x - floorf(x); }

// Round spots in a staggered grid.
static bool in_spot(float x, float y, float radius) {
    return hypotf(fraction(x + floorf(y) / 2) - 0.5F, fraction(y) - 0.5F) < radius;
}

static uint32_t paint_face(float u, float v) {
    float side = fabsf(u - 0.5F), mouth = 0.46F + 2.1F * side * side;
    if (side < 0.17F && fabsf(v - mouth) < 0.014F) return 0x2c4a45;
    if (hypotf((side - 0.02F) * 2.6F, v - 0.6F) < 0.013F) return 0x2c4a45;
    if (hypotf((side - 0.185F) * 1.6F, v - 0.545F) < 0.05F) return 0xf0a08c;
    if (v < fminf(mouth, 1.25F - side * 3.8F)) return CREAM;
    return side > 0.27F && v > 0.42F && in_spot(u * 14, v * 7, 0.26F) ? DEEP_GREEN : GREEN;
}

static uint32_t paint_robe(float u, float v) {
    float side = fabsf(u - 0.5F), neckline = (v - 0.5F) * 0.26F;
    if (side < neckline - 0.022F) return CREAM;
    if (v > 0.45F && side < neckline + 0.008F) return WHITE;
    if (v < 0.17F) return v > 0.11F ? WHITE : 0x2a3a68;
    // Overlapping rings make the wave pattern of the skirt.
    float ring = hypotf(fraction(u * 10) - 0.5F, (v - 0.17F) * 3.6F);
    return (ring > 0.14F && ring < 0.22F) || (ring > 0.37F && ring < 0.46F) ? PALE_INDIGO : INDIGO;
}

static uint32_t paint_straw(float u, float v) {
    if (v < 0.27F) return fraction(u * 14 + 0.1F) < 0.2F ? 0x9a7440 : 0xc19a58;
    if (v < 0.45F) return 0x9a6238;
    if (v > 0.7F && v < 0.77F) return 0xc8453c;
    return fraction(u * 28) < 0.5F ? 0xecca80 : 0xdfb86b;
}

static uint32_t paint_skin(float u, float v) { return GREEN; }

// V runs from the back of the eyeball to its front.
static uint32_t paint_eye(float u, float v) {
    float x = sinf(u * 2 * GLM_PIf) * (1 - v), y = cosf(u * 2 * GLM_PIf) * (1 - v);
    if (hypotf(x - 0.06F, y - 0.08F) < 0.05F) return WHITE;
    return v > 0.81F ? INK : v > 0.75F ? 0xe9a93a : WHITE;
}

static uint32_t paint_sleeve(float u, float v) { return v > 0.72F ? 0x2a3a68 : v > 0.53F ? WHITE : INDIGO; }

static uint32_t paint_scarlet(float u, float v) { return 0xd9493e; }

static uint32_t paint_gold(float u, float v) { return fabsf(v - 0.5F) < 0.05F ? 0xb5432f : 0xeab849; }

static uint32_t paint_steel(float u, float v) { return u < 0.25F || u > 0.75F ? 0xaab8c8 : 0xf2f7fb; }

static uint32_t paint_grip(float u, float v) {
    return fabsf(fraction(u * 2) - 0.5F) + fabsf(fraction(v * 12) - 0.5F) < 0.28F ? CREAM : INK;
}

static const struct {
    int x, y, width, height; // In texels, from the bottom left.
    uint32_t (*paint)(float u, float v);
} REGIONS[PAINT_COUNT] = {
    [FACE] = {0, 160, 256, 96, paint_face},     [ROBE] = {0, 96, 256, 64, paint_robe},
    [STRAW] = {0, 48, 192, 48, paint_straw},    [EYE] = {192, 0, 64, 96, paint_eye},
    [SKIN] = {0, 0, 32, 48, paint_skin},        [SLEEVE] = {32, 0, 32, 48, paint_sleeve},
    [SCARLET] = {64, 0, 32, 48, paint_scarlet}, [GOLD] = {96, 0, 32, 48, paint_gold},
    [STEEL] = {128, 0, 32, 48, paint_steel},    [GRIP] = {160, 0, 32, 48, paint_grip},
};

void frog_texture_coordinate(Paint paint, float u, float v, float *coordinate) {
    coordinate[0] = ((float)(REGIONS[paint].x + MARGIN) + u * (float)(REGIONS[paint].width - 2 * MARGIN)) / SIDE;
    coordinate[1] = ((float)(REGIONS[paint].y + MARGIN) + v * (float)(REGIONS[paint].height - 2 * MARGIN)) / SIDE;
}

// The margin carries on round the part and holds its ends, so that smaller levels do not mix regions.
static void paint_texel(Paint paint, int x, int y, uint8_t *texel) {
    uint32_t sums[3] = {0};
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            float u =
                ((float)(x - MARGIN) + ((float)column + 0.5F) / SAMPLES) / (float)(REGIONS[paint].width - 2 * MARGIN);
            float v =
                ((float)(y - MARGIN) + ((float)row + 0.5F) / SAMPLES) / (float)(REGIONS[paint].height - 2 * MARGIN);
            uint32_t color = REGIONS[paint].paint(fraction(u), glm_clamp_zo(v));
            for (int channel = 0; channel < 3; channel++) sums[channel] += color >> (16 - 8 * channel) & 255;
        }
    }
    for (int channel = 0; channel < 3; channel++) texel[channel] = (uint8_t)(sums[channel] / (SAMPLES * SAMPLES));
    texel[3] = 255;
}

Image frog_paint(Arena *arena) {
    Image image = image_create(arena, SIDE, SIDE);
    for (Paint paint = 0; paint < PAINT_COUNT; paint++)
        for (int y = 0; y < REGIONS[paint].height; y++)
            for (int x = 0; x < REGIONS[paint].width; x++)
                paint_texel(paint, x, y, image_pixel(&image, REGIONS[paint].x + x, SIDE - 1 - REGIONS[paint].y - y));
    return image;
}
