#include "asset/gltf/edit.h"

#include <string.h>

bool gltf_edit_open(GltfEdit *edit, const char *path, Slice bytes, const ModelOptions *options,
                    Diagnostics *diagnostics) {
    *edit = (GltfEdit){.import = {.model = model_create(path), .options = *options, .diagnostics = diagnostics}};
    if (!gltf_open(&edit->gltf, &edit->import, bytes)) return false;
    edit->writer = (GltfWriter){json_copy(edit->gltf.root.json), {&edit->import.scratch}};
    static const char *const grown[] = {"accessors", "bufferViews"};
    for (size_t i = 0; i < COUNT_OF(grown); i++) {
        json_t *list = gltf_list(&edit->gltf, edit->gltf.root, grown[i]).json;
        if (list) json_object_set_new(edit->writer.root, grown[i], json_copy(list));
        else json_object_del(edit->writer.root, grown[i]);
    }
    return !edit->gltf.failed;
}

static bool names_file(Gltf *gltf, GltfItem item) {
    const char *uri = gltf_text(gltf, item, "uri");
    return *uri && !text_starts_with(uri, "data:");
}

static void embed_buffers(GltfEdit *edit) {
    Gltf *gltf = &edit->gltf;
    for (size_t i = 0; i < gltf_count(gltf, "buffers") && !gltf->failed; i++) {
        GltfItem buffer = gltf_entry(gltf, "buffers", i);
        if (i > 0 && !names_file(gltf, buffer)) continue;
        Slice bytes = gltf_buffer(gltf, (int)i);
        if (i > 0) json_object_set_new(buffer.json, "uri", gltf_write_data_uri(gltf->scratch, bytes));
        else if (!gltf->failed) builder_add_size(&edit->writer.binary, bytes.data, bytes.size);
    }
}

// NULL for a kind that glTF does not know.
static const char *image_type(Slice file) {
    static const struct {
        size_t at;
        const char *signature, *type;
    } kinds[] = {{0, "\x89PNG", "image/png"},
                 {0, "\xff\xd8", "image/jpeg"},
                 {8, "WEBP", "image/webp"},
                 {0, "\xabKTX 20", "image/ktx2"}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t size = strlen(kinds[i].signature);
        if (file.size >= kinds[i].at + size && memcmp(file.data + kinds[i].at, kinds[i].signature, size) == 0)
            return kinds[i].type;
    }
    return NULL;
}

// An image that cannot be read has had its warning, and keeps its URI.
static void embed_images(GltfEdit *edit) {
    Gltf *gltf = &edit->gltf;
    for (size_t i = 0; i < gltf_count(gltf, "images") && !gltf->failed; i++) {
        GltfItem image = gltf_entry(gltf, "images", i);
        if (!names_file(gltf, image)) continue;
        int index = import_image_file(&edit->import, gltf_uri_name(gltf, gltf_text(gltf, image, "uri")));
        if (index == MODEL_NONE) continue;
        Slice file = gltf->model->images.items[index].file;
        const char *type = image_type(file);
        if (!gltf_take(gltf, file.size, 1)) return;
        if (!type) {
            json_object_set_new(image.json, "uri", gltf_write_data_uri(gltf->scratch, file));
            continue;
        }
        json_object_del(image.json, "uri");
        json_object_set_new(image.json, "mimeType", json_string(type));
        json_object_set_new(image.json, "bufferView",
                            json_integer(gltf_write_view(&edit->writer, file.data, file.size, 0)));
    }
}

bool gltf_edit_embed(GltfEdit *edit) {
    gltf_read_materials(&edit->gltf);
    embed_buffers(edit);
    embed_images(edit);
    return !edit->gltf.failed;
}

void gltf_edit_close(GltfEdit *edit) {
    json_decref(edit->gltf.root.json);
    json_decref(edit->writer.root);
    model_free(edit->import.model);
    arena_free(&edit->import.scratch);
}
