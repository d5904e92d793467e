// Forward+: which point and spot lights can reach each part of a view.
#include <string.h>

#include "render/view.h"

enum {
    MOST_TILES_ACROSS = 128,
    MOST_SLICES = 32,
    // Past this many entries in all, as when thousands of lights each fill the view, tiles grow instead.
    MOST_ENTRIES = 4 << 20,
    URP_BIN_HEADER_WORDS = 2,
    URP_EMPTY_HEADER = 0xffff,
};

// Inclusive. It is empty if a low end exceeds its high end.
typedef struct TileRange {
    int low[2], high[2];
} TileRange;

// From depth to a slice's number, on a logarithmic scale for a perspective camera.
typedef struct Slicing {
    bool linear;
    float scale, offset;
    int count;
} Slicing;

// A light's sphere with x right, y up and z ahead.
static void sphere_in_view(const View *view, uint32_t light, vec4 sphere) {
    glm_mat4_mulv3((vec4 *)view->camera.matrices.view, view->lights.extra[light].sphere, 1, sphere);
    sphere[2] = -sphere[2];
    sphere[3] = view->lights.extra[light].sphere[3];
}

static float warp(const Slicing *slicing, float depth) { return slicing->linear ? depth : log2f(depth); }

static int slice_at(const Slicing *slicing, float depth) {
    return (int)glm_clamp(warp(slicing, depth) * slicing->scale + slicing->offset, 0, (float)slicing->count - 1);
}

static float slice_start(const Slicing *slicing, int slice) {
    float warped = ((float)slice - slicing->offset) / slicing->scale;
    return slicing->linear ? warped : exp2f(warped);
}

// The tiles that the part of a sphere between two depths can cover.
static TileRange tiles_of(const Camera *camera, const vec4 sphere, float from, float to, const float tiles[2]) {
    float gap = sphere[2] - glm_clamp(sphere[2], from, to);
    float radius = sqrtf(fmaxf(sphere[3] * sphere[3] - gap * gap, 0));
    float near = camera->orthographic ? 1 : from, far = camera->orthographic ? 1 : to;
    TileRange range;
    for (int axis = 0; axis < 2; axis++) {
        float scale = camera->matrices.projection[axis][axis], shift = camera->matrices.projection[2][axis];
        float low = sphere[axis] - radius, high = sphere[axis] + radius;
        low = (low / (low < 0 ? near : far) * scale - shift + 1) / 2 * tiles[axis];
        high = (high / (high > 0 ? near : far) * scale - shift + 1) / 2 * tiles[axis];
        float last = ceilf(tiles[axis]) - 1;
        range.low[axis] = (int)glm_clamp(floorf(low), 0, last + 1);
        range.high[axis] = (int)glm_clamp(floorf(high), -1, last);
    }
    return range;
}

static void depth_range(const Camera *camera, const vec4 sphere, float *from, float *to) {
    *from = glm_clamp(sphere[2] - sphere[3], camera->near_plane, camera->far_plane);
    *to = glm_clamp(sphere[2] + sphere[3], camera->near_plane, camera->far_plane);
}

// The slices span only the depths that lights reach, with an empty one at each end for all that is nearer or farther.
static Slicing fit_slices(const View *view) {
    const ViewLights *lights = &view->lights;
    float nearest = view->camera.far_plane, farthest = view->camera.near_plane;
    for (uint32_t i = lights->directional_count; i < lights->count; i++) {
        vec4 sphere;
        float from, to;
        sphere_in_view(view, i, sphere);
        depth_range(&view->camera, sphere, &from, &to);
        nearest = fminf(nearest, from);
        farthest = fmaxf(farthest, to);
    }
    Slicing slicing = {view->camera.orthographic, .count = MOST_SLICES};
    slicing.scale = (MOST_SLICES - 2.02f) / fmaxf(warp(&slicing, farthest) - warp(&slicing, nearest), 1e-3f);
    slicing.offset = 1.01f - warp(&slicing, nearest) * slicing.scale;
    return slicing;
}

// One light's tiles in one slice.
typedef struct Span {
    TileRange tiles;
    int slice;
    uint32_t light;
} Span;

typedef ARRAY(Span) Spans;

// Returns how many entries the spans make.
static size_t find_spans(Arena *arena, const View *view, const Slicing *slicing, const float tiles[2], Spans *spans) {
    size_t entries = 0;
    spans->count = 0;
    for (uint32_t light = view->lights.directional_count; light < view->lights.count; light++) {
        vec4 sphere;
        float from, to;
        sphere_in_view(view, light, sphere);
        depth_range(&view->camera, sphere, &from, &to);
        for (int slice = slice_at(slicing, from), last = slice_at(slicing, to); slice <= last; slice++) {
            float start = fmaxf(from, slice_start(slicing, slice)), end = fminf(to, slice_start(slicing, slice + 1));
            TileRange range = tiles_of(&view->camera, sphere, start, fmaxf(start, end), tiles);
            if (range.low[0] > range.high[0] || range.low[1] > range.high[1]) continue;
            entries += (size_t)(range.high[0] - range.low[0] + 1) * (range.high[1] - range.low[1] + 1);
            ARRAY_PUSH(arena, spans, (Span){range, slice, light});
        }
    }
    return entries;
}

// Advances the end of each of the span's clusters, and with `write` puts the light there.
static void visit_span(const Clusters *clusters, const Span *span, bool write) {
    size_t across = (size_t)clusters->counts[0], up = (size_t)clusters->counts[1];
    for (int y = span->tiles.low[1]; y <= span->tiles.high[1]; y++) {
        uint32_t *row = clusters->words + 2 * ((size_t)span->slice * up + y) * across;
        for (int x = span->tiles.low[0]; x <= span->tiles.high[0]; x++) {
            uint32_t end = row[2 * x + 1]++;
            if (write) clusters->words[end] = span->light;
        }
    }
}

Clusters *clusters_build(Arena *arena, const View *view, uint32_t tile_pixels) {
    Clusters *clusters = ARENA_NEW(arena, Clusters);
    Slicing slicing = {.count = 1};
    float tiles[2] = {1, 1};
    Spans spans = {0};
    size_t entries = 0;
    if (view->lights.count > view->lights.directional_count) {
        slicing = fit_slices(view);
        tile_pixels = MAXIMUM(tile_pixels, MAXIMUM(view->area.width, view->area.height) / MOST_TILES_ACROSS + 1);
        do {
            tiles[0] = ceilf((float)view->area.width / (float)tile_pixels);
            tiles[1] = ceilf((float)view->area.height / (float)tile_pixels);
            entries = find_spans(arena, view, &slicing, tiles, &spans);
            tile_pixels *= 2;
        } while (entries > MOST_ENTRIES);
    }
    glm_vec4_copy((vec4){tiles[0], tiles[1], slicing.scale, slicing.offset}, clusters->scale);
    glm_vec4_copy((vec4){tiles[0], tiles[1], (float)slicing.count, 0}, clusters->counts);

    size_t header_words = 2 * (size_t)(tiles[0] * tiles[1]) * slicing.count;
    clusters->word_count = header_words + entries;
    clusters->words = arena_allocate_raw(arena, clusters->word_count, sizeof(uint32_t));
    memset(clusters->words, 0, header_words * sizeof(uint32_t));
    ARRAY_EACH(span, &spans) visit_span(clusters, span, false);
    uint32_t next = (uint32_t)header_words;
    for (size_t i = 0; i < header_words; i += 2) {
        uint32_t count = clusters->words[i + 1];
        clusters->words[i] = clusters->words[i + 1] = next;
        next += count;
    }
    ARRAY_EACH(span, &spans) visit_span(clusters, span, true);
    return clusters;
}

UrpClusters *clusters_build_urp(Arena *arena, const View *view) {
    UrpClusters *clusters = ARENA_NEW(arena, UrpClusters);
    const Camera *camera = &view->camera;
    uint32_t first = MINIMUM(view->lights.directional_count, URP_LIGHTS);
    uint32_t count = MINIMUM(view->lights.count, URP_LIGHTS) - first;
    size_t words = MAXIMUM((count + 31) / 32, 1), bin_words = URP_BIN_HEADER_WORDS + words;

    // With no light to look up every pixel reads tile 0, wherever the view lies in its target.
    float tiles[2] = {0, 0};
    for (float side = 8; count > 0 && (tiles[0] == 0 ||
                                       (size_t)(ceilf(tiles[0]) * ceilf(tiles[1])) * words > COUNT_OF(clusters->tiles));
         side *= 2) {
        tiles[0] = (float)view->area.width / side;
        tiles[1] = (float)view->area.height / side;
    }
    size_t across = (size_t)ceilf(tiles[0]);
    // The shader clamps a bin's address to the array's end, not to a bin's start, so the last bin is kept in reserve.
    Slicing slicing = {camera->orthographic, .count = (int)(COUNT_OF(clusters->bins) / bin_words)};
    slicing.scale =
        (float)(slicing.count - 1) / (warp(&slicing, camera->far_plane) - warp(&slicing, camera->near_plane));
    slicing.offset = -warp(&slicing, camera->near_plane) * slicing.scale;
    for (size_t bin = 0; bin < (size_t)slicing.count; bin++)
        clusters->bins[bin * bin_words] = clusters->bins[bin * bin_words + 1] = URP_EMPTY_HEADER;

    for (uint32_t i = 0; i < count; i++) {
        vec4 sphere;
        float from, to;
        sphere_in_view(view, first + i, sphere);
        depth_range(camera, sphere, &from, &to);
        for (int bin = slice_at(&slicing, from), last = slice_at(&slicing, to); bin <= last; bin++) {
            uint32_t *header = &clusters->bins[bin * bin_words];
            *header = MINIMUM(*header & 0xffff, i) | i << 16;
            header[URP_BIN_HEADER_WORDS + i / 32] |= 1U << i % 32;
        }
        TileRange range = tiles_of(camera, sphere, from, to, tiles);
        for (int y = range.low[1]; y <= range.high[1]; y++)
            for (int x = range.low[0]; x <= range.high[0]; x++)
                clusters->tiles[(y * across + x) * words + i / 32] |= 1U << i % 32;
    }
    glm_vec4_copy((vec4){slicing.scale, slicing.offset, (float)count, (float)first}, clusters->parameters[0]);
    glm_vec4_copy((vec4){tiles[0], tiles[1], (float)across, (float)words}, clusters->parameters[1]);
    glm_vec4_copy((vec4){(float)slicing.count, (float)across * ceilf(tiles[1]), 0, 0}, clusters->parameters[2]);
    return clusters;
}
