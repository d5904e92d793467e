#include "asset/outline_normals.h"

#include "base/map.h"

// Points this close, as a share of the bounds' diagonal, are one.
static const double WELD_TOLERANCE = 2e-5;
// Normals within about two degrees are one.
static const float SAME_DIRECTION = 0.9995f;
// A cell of the welding grid, in tolerances. Most points are then further than one from its walls.
enum { CELL_SIZE = 8 };

// A place where vertices meet.
typedef struct Corner {
    struct Corner *next; // In the same cell.
    vec3 position;
    vec3 sum;
    ARRAY(const float *) normals;
} Corner;

typedef struct Welder {
    Arena arena;
    Map cells;
    vec3 origin;
    double tolerance;
} Welder;

static int cell_of(const Welder *welder, const float *position, int axis, int side) {
    return (int)floor((((double)position[axis] - welder->origin[axis]) / welder->tolerance + side) / CELL_SIZE);
}

static Corner *find_in_cell(const Welder *welder, const int cell[3], const float *position) {
    for (Corner *corner = map_get(&welder->cells, cell, 3 * sizeof(int)); corner; corner = corner->next)
        if (glm_vec3_distance(corner->position, (float *)position) <= welder->tolerance) return corner;
    return NULL;
}

static Corner *weld(Welder *welder, const float *position) {
    int cell[3];
    Corner *corner = NULL;
    for (cell[0] = cell_of(welder, position, 0, -1); cell[0] <= cell_of(welder, position, 0, 1); cell[0]++)
        for (cell[1] = cell_of(welder, position, 1, -1); cell[1] <= cell_of(welder, position, 1, 1); cell[1]++)
            for (cell[2] = cell_of(welder, position, 2, -1); cell[2] <= cell_of(welder, position, 2, 1); cell[2]++) {
                corner = find_in_cell(welder, cell, position);
                if (corner) return corner;
            }
    for (int axis = 0; axis < 3; axis++) cell[axis] = cell_of(welder, position, axis, 0);
    MapEntry *entry = map_entry(&welder->arena, &welder->cells, cell, sizeof(cell));
    corner = ARENA_NEW(&welder->arena, Corner);
    corner->next = entry->value;
    glm_vec3_copy((float *)position, corner->position);
    entry->value = corner;
    return corner;
}

// A face counts once, however many triangles or UV islands it is cut into at this corner.
static void add_normal(Arena *arena, Corner *corner, const float *normal) {
    vec3 unit;
    glm_vec3_normalize_to((float *)normal, unit);
    if (!(glm_vec3_norm2(unit) > 0.5f)) return;
    ARRAY_EACH(known, &corner->normals)
        if (glm_vec3_dot(unit, (float *)*known) > SAME_DIRECTION * glm_vec3_norm((float *)*known)) return;
    ARRAY_PUSH(arena, &corner->normals, normal);
    glm_vec3_add(corner->sum, unit, corner->sum);
}

float **outline_normals_smooth(Arena *arena, const Mesh *meshes, size_t count) {
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++) bounds = bounds_union(bounds, meshes[i].bounds);
    double squared = 0;
    for (int axis = 0; axis < 3; axis++) squared += pow((double)bounds.max[axis] - bounds.min[axis], 2);
    Welder welder = {.tolerance = fmax(WELD_TOLERANCE * sqrt(squared), FLT_MIN)};
    glm_vec3_copy(bounds.min, welder.origin);

    Corner ***corners = ARENA_ARRAY(&welder.arena, Corner **, count);
    for (size_t i = 0; i < count; i++) {
        corners[i] = ARENA_ARRAY(&welder.arena, Corner *, meshes[i].vertex_count);
        for (size_t vertex = 0; vertex < meshes[i].vertex_count; vertex++) {
            corners[i][vertex] = weld(&welder, &meshes[i].positions[3 * vertex]);
            add_normal(&welder.arena, corners[i][vertex], &meshes[i].normals[3 * vertex]);
        }
    }
    float **smooth = ARENA_ARRAY(arena, float *, count);
    for (size_t i = 0; i < count; i++) {
        smooth[i] = arena_allocate_raw(arena, meshes[i].vertex_count, sizeof(vec3));
        for (size_t vertex = 0; vertex < meshes[i].vertex_count; vertex++) {
            // The two sides of a card cancel out, so each keeps its own.
            float *sum = corners[i][vertex]->sum;
            glm_vec3_normalize_to(glm_vec3_norm2(sum) > 1e-6f ? sum : &meshes[i].normals[3 * vertex],
                                  &smooth[i][3 * vertex]);
        }
    }
    arena_free(&welder.arena);
    return smooth;
}

// Tangent, bitangent and normal, as OutlineNormal in shaders/looks/Include/Outline.hlsl rebuilds them.
// False where the tangent is missing or lies along the normal.
static bool tangent_frame(const Mesh *mesh, size_t vertex, mat3 frame) {
    float *tangent = &mesh->tangents[4 * vertex];
    glm_vec3_normalize_to(&mesh->normals[3 * vertex], frame[2]);
    glm_vec3_normalize_to(tangent, frame[0]);
    glm_vec3_muladds(frame[2], -glm_vec3_dot(frame[0], frame[2]), frame[0]);
    glm_vec3_cross(frame[2], frame[0], frame[1]);
    if (!(glm_vec3_norm2(frame[1]) > 1e-4f)) return false;
    glm_vec3_normalize(frame[0]);
    glm_vec3_scale_as(frame[1], tangent[3] < 0 ? -1 : 1, frame[1]);
    return true;
}

float *outline_normals_encode(Arena *arena, const Mesh *mesh, const float *smooth, bool in_frames) {
    float *encoded = arena_allocate_raw(arena, mesh->vertex_count, sizeof(vec4));
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        mat3 frame;
        bool framed = in_frames && tangent_frame(mesh, vertex, frame);
        float *normal = (float *)&smooth[3 * vertex];
        for (int axis = 0; axis < 3; axis++)
            encoded[4 * vertex + axis] = framed ? glm_vec3_dot(frame[axis], normal) : normal[axis];
        encoded[4 * vertex + 3] = framed ? OUTLINE_TANGENT_SPACE : OUTLINE_OBJECT_SPACE;
    }
    return encoded;
}

void outline_normals_bake_meshes(Arena *arena, Mesh *meshes, size_t count) {
    Arena scratch = {0};
    float **smooth = outline_normals_smooth(&scratch, meshes, count);
    for (size_t i = 0; i < count; i++) {
        meshes[i].uvs[OUTLINE_UV_SET] = outline_normals_encode(arena, &meshes[i], smooth[i], true);
        meshes[i].uv_components[OUTLINE_UV_SET] = 4;
    }
    arena_free(&scratch);
}

// The meshes of one node, copied side by side.
typedef struct Surface {
    ARRAY(Mesh) meshes;
    ARRAY(int) indices; // In the model.
} Surface;

// One for each node. A mesh that several nodes show belongs to the first.
static Surface *find_surfaces(Arena *arena, const Model *model) {
    Surface *surfaces = ARENA_ARRAY(arena, Surface, model->nodes.count);
    bool *taken = ARENA_ARRAY(arena, bool, model->meshes.count);
    ARRAY_EACH(part, &model->parts) {
        if (taken[part->mesh]) continue;
        taken[part->mesh] = true;
        ARRAY_PUSH(arena, &surfaces[part->node].meshes, model->meshes.items[part->mesh]);
        ARRAY_PUSH(arena, &surfaces[part->node].indices, part->mesh);
    }
    return surfaces;
}

void outline_normals_bake_model(Model *model, Diagnostics *diagnostics) {
    bool hides_uvs = false;
    ARRAY_EACH(mesh, &model->meshes) hides_uvs |= mesh->uv_components[OUTLINE_UV_SET] == 2;
    if (hides_uvs) outline_normals_warn_of_uvs(model->path, diagnostics);
    Arena scratch = {0};
    Surface *surfaces = find_surfaces(&scratch, model);
    for (Surface *surface = surfaces; surface < surfaces + model->nodes.count; surface++) {
        if (surface->meshes.count)
            outline_normals_bake_meshes(&model->arena, surface->meshes.items, surface->meshes.count);
        for (size_t i = 0; i < surface->meshes.count; i++)
            model->meshes.items[surface->indices.items[i]] = surface->meshes.items[i];
    }
    arena_free(&scratch);
}

void outline_normals_warn_of_uvs(const char *path, Diagnostics *diagnostics) {
    diagnose(diagnostics, DIAGNOSTIC_WARNING, "uv_set_hidden", (Place){path},
             "the model has a fourth UV set, and shaders will read the outline normals in its place");
}

// A set of three components reaches a shader with w = 1.
static void survey_mesh(const Mesh *mesh, const float *smooth, OutlineSurvey *survey) {
    size_t width = (size_t)mesh->uv_components[OUTLINE_UV_SET];
    for (size_t vertex = 0; width > 2 && vertex < mesh->vertex_count; vertex++) {
        float *stored = &mesh->uvs[OUTLINE_UV_SET][width * vertex], space = width == 4 ? stored[3] : 1;
        if ((space != OUTLINE_OBJECT_SPACE && space != OUTLINE_TANGENT_SPACE) ||
            fabsf(glm_vec3_norm(stored) - 1) > 0.01f)
            continue;
        mat3 frame;
        vec3 normal;
        bool framed = tangent_frame(mesh, vertex, frame);
        if (space == OUTLINE_TANGENT_SPACE) glm_mat3_mulv(frame, stored, normal);
        else glm_vec3_copy(stored, normal);
        survey->baked++;
        survey->without_frame += framed && space == OUTLINE_OBJECT_SPACE;
        survey->outdated += glm_vec3_dot(normal, (float *)&smooth[3 * vertex]) < SAME_DIRECTION;
    }
}

OutlineSurvey outline_normals_survey(const Model *model) {
    OutlineSurvey survey = {0};
    Arena scratch = {0};
    Surface *surfaces = find_surfaces(&scratch, model);
    for (Surface *surface = surfaces; surface < surfaces + model->nodes.count; surface++) {
        bool is_baked = false;
        ARRAY_EACH(mesh, &surface->meshes) is_baked |= mesh->uv_components[OUTLINE_UV_SET] > 2;
        if (!is_baked) continue;
        float **smooth = outline_normals_smooth(&scratch, surface->meshes.items, surface->meshes.count);
        for (size_t i = 0; i < surface->meshes.count; i++) survey_mesh(&surface->meshes.items[i], smooth[i], &survey);
    }
    arena_free(&scratch);
    return survey;
}
