// A glTF file opened to be changed. Whatever is not touched survives, whether or not Celadon understands it.
#pragma once

#include "asset/gltf/document.h"
#include "asset/gltf/writer.h"

typedef struct GltfEdit {
    Import import; // Its model lists the files that were read, and its scratch arena holds everything here.
    Gltf gltf;
    // Shares the JSON, but for the lists of accessors and buffer views: `gltf` does not see what is added to those.
    GltfWriter writer;
} GltfEdit;

// Reads the JSON alone. Close the edit even if this fails, and do not move it.
bool gltf_edit_open(GltfEdit *edit, const char *path, Slice bytes, const ModelOptions *options,
                    Diagnostics *diagnostics);
// Takes in the buffers and images that are files of their own, so that the result can be written anywhere.
bool gltf_edit_embed(GltfEdit *edit);
void gltf_edit_close(GltfEdit *edit);
