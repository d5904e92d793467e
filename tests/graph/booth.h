// Draws a graph on one quad in a known place, and reads one pixel as floats.
//
// The camera is at (1, 2, 1) and looks along +Z with a field of view of 90 degrees, near 0.5 and far 10. The quad fills
// the 8 by 8 picture at z = 3, with UVs from 0 to 1, and its tangent and bitangent along +X and +Y. Its object is at
// (1, 2, 3), scaled by (2, 4, 8) and then turned so that its X points up and its Y points to -X. Behind it, at z = 5,
// is an opaque wall of (0.25, 0.5, 0.75). The sun shines along +Z, and the clock stands at 2 seconds.
#pragma once

#include "celadon/celadon.h"
#include "support/test.h"

// The pixel that is read, as the quad's UV. It shows the world's point (1.75, 1.25, 3).
#define BOOTH_U (5.5 / 8)
#define BOOTH_V (2.5 / 8)

typedef struct Booth {
    cel_renderer *renderer;
    cel_mesh *quad;
    cel_material *wall;
    cel_frame_desc frame;
    const cel_material *feature; // A full-screen pass, or NULL.
} Booth;

Booth booth_open(Test *test);
void booth_close(Booth *booth);
cel_material *booth_material(Booth *booth, const char *path);
void booth_set(cel_material *material, const char *name, cel_value value);
// With a NULL material, only the wall is drawn.
cel_vec3 booth_draw(Booth *booth, const cel_material *material);
