#include "asset/mesh.h"

#include <stdlib.h>
#include <string.h>

Bounds bounds_empty(void) { return (Bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}}; }

bool bounds_is_empty(Bounds bounds) { return bounds.min[0] > bounds.max[0]; }

Bounds bounds_union(Bounds a, Bounds b) {
    glm_vec3_minv(a.min, b.min, a.min);
    glm_vec3_maxv(a.max, b.max, a.max);
    return a;
}

Bounds bounds_of_points(const float *points, size_t count) {
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        glm_vec3_minv(bounds.min, (float *)&points[3 * i], bounds.min);
        glm_vec3_maxv(bounds.max, (float *)&points[3 * i], bounds.max);
    }
    return bounds;
}

Bounds bounds_transform(Bounds bounds, const mat4 transform) {
    if (bounds_is_empty(bounds)) return bounds;
    Bounds result;
    for (int row = 0; row < 3; row++) {
        result.min[row] = result.max[row] = transform[3][row];
        for (int column = 0; column < 3; column++) {
            float a = transform[column][row] * bounds.min[column], b = transform[column][row] * bounds.max[column];
            result.min[row] += MINIMUM(a, b);
            result.max[row] += MAXIMUM(a, b);
        }
    }
    return result;
}

// False, leaving the vector alone, if it has no direction.
static bool normalise(float *vector) {
    float length = glm_vec3_norm(vector);
    if (!(length > 1e-18f && length < FLT_MAX)) return false;
    glm_vec3_scale(vector, 1 / length, vector);
    return true;
}

static void triangle_edges(const float *positions, const uint32_t *corners, vec3 first, vec3 second) {
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = positions[3 * corners[1] + axis] - positions[3 * corners[0] + axis];
        second[axis] = positions[3 * corners[2] + axis] - positions[3 * corners[0] + axis];
    }
}

void mesh_compute_normals(const Mesh *mesh, const float *positions, float *normals) {
    memset(normals, 0, sizeof(vec3) * mesh->vertex_count);
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count; corners += 3) {
        vec3 first, second, normal;
        triangle_edges(positions, corners, first, second);
        glm_vec3_cross(first, second, normal);
        for (int i = 0; i < 3; i++) glm_vec3_add(&normals[3 * corners[i]], normal, &normals[3 * corners[i]]);
    }
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        if (!normalise(&normals[3 * i])) glm_vec3_copy(GLM_YUP, &normals[3 * i]);
}

// Adds the directions in which U and V grow across a triangle to each of its corners.
static void add_triangle_tangents(Mesh *mesh, const uint32_t *corners, float *bitangents) {
    const float *uvs = mesh->uvs[0];
    size_t stride = (size_t)mesh->uv_components[0];
    vec2 first_uv, second_uv;
    for (int axis = 0; axis < 2; axis++) {
        first_uv[axis] = uvs[stride * corners[1] + axis] - uvs[stride * corners[0] + axis];
        second_uv[axis] = uvs[stride * corners[2] + axis] - uvs[stride * corners[0] + axis];
    }
    float side = glm_signf(glm_vec2_cross(first_uv, second_uv));
    vec3 first, second, tangent, bitangent;
    triangle_edges(mesh->positions, corners, first, second);
    for (int axis = 0; axis < 3; axis++) {
        tangent[axis] = (first[axis] * second_uv[1] - second[axis] * first_uv[1]) * side;
        bitangent[axis] = (second[axis] * first_uv[0] - first[axis] * second_uv[0]) * side;
    }
    if (!normalise(tangent) || !normalise(bitangent)) return;
    for (int i = 0; i < 3; i++) {
        glm_vec3_add(&mesh->tangents[4 * corners[i]], tangent, &mesh->tangents[4 * corners[i]]);
        glm_vec3_add(&bitangents[3 * corners[i]], bitangent, &bitangents[3 * corners[i]]);
    }
}

static void compute_tangents(Mesh *mesh) {
    float *bitangents = memory_allocate(mesh->vertex_count, sizeof(vec3));
    for (uint32_t i = 0; mesh->uvs[0] && i < mesh->index_count; i += 3)
        add_triangle_tangents(mesh, &mesh->indices[i], bitangents);
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        float *normal = &mesh->normals[3 * i], *tangent = &mesh->tangents[4 * i];
        glm_vec3_muladds(normal, -glm_vec3_dot(normal, tangent), tangent);
        if (glm_vec3_norm2(tangent) < 1e-8f)
            glm_vec3_cross(normal, fabsf(normal[1]) < 0.9f ? GLM_YUP : GLM_ZUP, tangent);
        if (!normalise(tangent)) glm_vec3_copy(GLM_XUP, tangent);
        vec3 across;
        glm_vec3_cross(normal, tangent, across);
        tangent[3] = glm_vec3_dot(across, &bitangents[3 * i]) > 0 ? 1 : -1;
    }
    free(bitangents);
}

void mesh_complete(Arena *arena, Mesh *mesh) {
    if (!mesh->normals) {
        mesh->normals = arena_allocate_raw(arena, mesh->vertex_count, sizeof(vec3));
        mesh_compute_normals(mesh, mesh->positions, mesh->normals);
    }
    if (!mesh->tangents) {
        mesh->tangents = arena_allocate(arena, mesh->vertex_count, sizeof(vec4));
        compute_tangents(mesh);
    }
    mesh->bounds = bounds_of_points(mesh->positions, mesh->vertex_count);
}

void influence_insert(uint16_t *joints, float *weights, int count, uint16_t joint, float weight) {
    if (!(weight > weights[count - 1])) return;
    int at = count - 1;
    for (; at > 0 && weights[at - 1] < weight; at--) {
        joints[at] = joints[at - 1];
        weights[at] = weights[at - 1];
    }
    joints[at] = joint;
    weights[at] = weight;
}

void influence_normalise(float *weights, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++) sum += weights[i];
    if (sum == 0) weights[0] = sum = 1;
    for (int i = 0; i < count; i++) weights[i] /= sum;
}
