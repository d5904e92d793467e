#include "asset/gltf/draco.h"

#include <draco/compression/decode.h>

struct DracoMesh {
    draco::Mesh mesh;
};

DracoMesh *draco_decode(const char *data, size_t size, uint32_t *vertex_count, uint32_t *triangle_count) try {
    draco::DecoderBuffer buffer;
    buffer.Init(data, size);
    auto result = std::make_unique<DracoMesh>();
    if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &result->mesh).ok()) return nullptr;
    *vertex_count = result->mesh.num_points();
    *triangle_count = result->mesh.num_faces();
    return result.release();
} catch (const std::exception &) {
    // Damaged counts make the library ask for impossible amounts of memory.
    return nullptr;
}

void draco_free(DracoMesh *mesh) { delete mesh; }

void draco_triangles(const DracoMesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->mesh.num_faces(); ++face)
        for (draco::PointIndex corner : mesh->mesh.face(face)) *indices++ = corner.value();
}

bool draco_attribute(const DracoMesh *mesh, uint32_t id, int width, float *values) {
    const draco::PointAttribute *attribute = mesh->mesh.GetAttributeByUniqueId(id);
    if (!attribute || attribute->num_components() != width) return false;
    // The glTF accessor decides whether integers are normalised, whatever the stream says.
    draco::GeometryAttribute unscaled = *attribute;
    unscaled.set_normalized(false);
    for (draco::PointIndex point(0); point < mesh->mesh.num_points(); ++point, values += width) {
        draco::AttributeValueIndex index = attribute->mapped_index(point);
        if (index >= attribute->size() || !unscaled.ConvertValue(index, static_cast<int8_t>(width), values))
            return false;
    }
    return true;
}
