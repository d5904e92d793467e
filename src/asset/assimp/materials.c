// Assimp's materials, as the nearest metallic-roughness ones.
#include <string.h>

#include "asset/assimp/assimp.h"
#include "base/srgb.h"

typedef struct Source {
    Import *import;
    const AssimpLibrary *assimp;
    const struct aiScene *scene;
    const struct aiMaterial *material;
} Source;

static const char *file_name(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

// An embedded image is named "*N", or by the path that it had on the artist's machine.
static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    int64_t number;
    if (name[0] == '*' && text_to_integer(name + 1, &number))
        return number >= 0 && number < scene->mNumTextures ? scene->mTextures[number] : NULL;
    const struct aiTexture *same_file_name = NULL;
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const char *path = scene->mTextures[i]->mFilename.data;
        if (text_equal(path, name)) return scene->mTextures[i];
        if (text_equal(file_name(path), file_name(name))) same_file_name = scene->mTextures[i];
    }
    return same_file_name;
}

// The image of the first of the two kinds of texture that the material has.
static int read_map(const Source *source, enum aiTextureType kind, enum aiTextureType other_kind) {
    struct aiString name;
    if (source->assimp->aiGetMaterialString(source->material, AI_MATKEY_TEXTURE(kind, 0), &name) != aiReturn_SUCCESS &&
        source->assimp->aiGetMaterialString(source->material, AI_MATKEY_TEXTURE(other_kind, 0), &name) !=
            aiReturn_SUCCESS)
        return MODEL_NONE;
    const struct aiTexture *embedded = find_embedded(source->scene, name.data);
    // A height of 0 marks a file's bytes, which is how these formats embed images.
    if (embedded && embedded->mHeight == 0)
        return import_image_bytes(source->import, name.data, (Slice){(const char *)embedded->pcData, embedded->mWidth});
    return import_image_file(source->import, name.data);
}

// As in Unity, a colour in these formats is taken for sRGB. A map takes the place of its colour.
static void read_color(const Source *source, const char *key, unsigned type, unsigned index, bool mapped,
                       float *color) {
    struct aiColor4D stored;
    if (mapped) glm_vec3_one(color);
    else if (source->assimp->aiGetMaterialColor(source->material, key, type, index, &stored) == aiReturn_SUCCESS)
        glm_vec3_copy((vec3){srgb_decode(stored.r), srgb_decode(stored.g), srgb_decode(stored.b)}, color);
}

static float read_number(const Source *source, const char *key, unsigned type, unsigned index, float absent) {
    float value;
    bool found =
        source->assimp->aiGetMaterialFloatArray(source->material, key, type, index, &value, NULL) == aiReturn_SUCCESS;
    return found && isfinite(value) ? value : absent;
}

static ModelMaterial convert_material(const Source *source) {
    ModelMaterial material = model_default_material();
    struct aiString name;
    if (source->assimp->aiGetMaterialString(source->material, AI_MATKEY_NAME, &name) == aiReturn_SUCCESS)
        material.name = text_copy(&source->import->model->arena, name.data);
    if (source->import->only_clips || text_equal(material.name, AI_DEFAULT_MATERIAL_NAME)) return material;
    ModelTexture *maps = material.maps;
    maps[MODEL_MAP_BASE].image = read_map(source, aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE);
    maps[MODEL_MAP_NORMAL].image = read_map(source, aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA);
    maps[MODEL_MAP_EMISSION].image = read_map(source, aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE);
    maps[MODEL_MAP_OCCLUSION].image = read_map(source, aiTextureType_AMBIENT_OCCLUSION, aiTextureType_LIGHTMAP);
    read_color(source, AI_MATKEY_COLOR_DIFFUSE, maps[MODEL_MAP_BASE].image != MODEL_NONE, material.base_color);
    read_color(source, AI_MATKEY_COLOR_EMISSIVE, maps[MODEL_MAP_EMISSION].image != MODEL_NONE, material.emission);
    material.metallic = glm_clamp_zo(read_number(source, AI_MATKEY_METALLIC_FACTOR, 0));
    // Blinn-Phong's exponent is 2 / roughness^4 - 2.
    float shininess = fmaxf(read_number(source, AI_MATKEY_SHININESS, 0), 0);
    material.roughness =
        glm_clamp_zo(read_number(source, AI_MATKEY_ROUGHNESS_FACTOR, powf(2 / (shininess + 2), 0.25f)));
    // Exporters disagree on which end is opaque, and nobody ships a wholly invisible material.
    float opacity = read_number(source, AI_MATKEY_OPACITY, 1);
    if (opacity > 0 && opacity < 1) {
        material.base_color[3] = opacity;
        material.alpha = MODEL_ALPHA_BLEND;
    } else if (source->assimp->aiGetMaterialString(source->material, AI_MATKEY_TEXTURE(aiTextureType_OPACITY, 0),
                                                   &name) == aiReturn_SUCCESS) {
        material.alpha = MODEL_ALPHA_MASK;
    }
    return material;
}

void assimp_convert_materials(Import *import, const AssimpLibrary *assimp, const struct aiScene *scene) {
    for (unsigned i = 0; i < scene->mNumMaterials; i++)
        ARRAY_PUSH(&import->model->arena, &import->model->materials,
                   convert_material(&(Source){import, assimp, scene, scene->mMaterials[i]}));
}
