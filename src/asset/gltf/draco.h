// A C face on the Draco library's mesh decoder.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

// NULL if the data is damaged.
DracoMesh *draco_decode(const char *data, size_t size, uint32_t *vertex_count, uint32_t *triangle_count);
void draco_free(DracoMesh *mesh);
void draco_triangles(const DracoMesh *mesh, uint32_t *indices);
// Writes `width` numbers a vertex, integers unscaled. False if the mesh has no attribute with that id and width.
bool draco_attribute(const DracoMesh *mesh, uint32_t id, int width, float *values);

#ifdef __cplusplus
}
#endif
