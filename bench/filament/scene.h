// The scene that both renderers draw, in Celadon's space, and Filament's side of the comparison.
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { WIDTH = 1280, HEIGHT = 720, SHADOW_MAP = 1024, SPHERES = 100, MOST_LIGHTS = 256 };

typedef struct BenchMesh {
    uint32_t vertex_count, index_count;
    const float *positions, *normals;
    const uint32_t *indices;
} BenchMesh;

typedef struct BenchScene {
    BenchMesh ground, sphere;
    float spheres[SPHERES][3];
    int light_count;
    float lights[MOST_LIGHTS][3], light_colors[MOST_LIGHTS][3];
    float light_range;
    float sun_direction[3];
    float eye[3], fov, far_plane; // The camera looks at the origin.
} BenchScene;

typedef struct Peer Peer;

#ifdef __cplusplus
extern "C" {
#endif

// `material` is what matc made of surface.mat. NULL if Filament cannot start.
Peer *peer_create(const BenchScene *scene, const void *material, size_t size);
void peer_submit(Peer *peer);
void peer_wait(Peer *peer);
// Draws a frame into WIDTH x HEIGHT RGBA pixels.
void peer_read(Peer *peer, uint8_t *pixels);
void peer_destroy(Peer *peer);

#ifdef __cplusplus
}
#endif
