// Adding outline normals to a glTF document, and taking them out again.
#pragma once

#include "asset/gltf/edit.h"

typedef struct GltfNormalsCount {
    size_t vertices;
    size_t object_space;
    size_t flat_corners; // Corners of triangles whose vertices are shared by flat faces, and so have no one frame.
} GltfNormalsCount;

// Adds attributes and their data to an embedded document, and changes nothing else. Returns what gltf_remove_normals
// needs in order to undo that, or NULL on failure.
json_t *gltf_add_normals(GltfEdit *edit, GltfNormalsCount *count);
bool gltf_remove_normals(GltfEdit *edit, GltfItem changes);
