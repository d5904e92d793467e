// The skeleton and the meshes. Every part is a profile turned round an axis.
#include <math.h>

#include "frog.h"

// Positions are in the model's space; limbs are the left ones.
static const struct {
    const char *name;
    int parent;
    vec3 position;
} BONES[] = {
    [ROOT] = {"Root", MODEL_NONE},
    [HIPS] = {"Hips", ROOT, {0, 0.4F, 0}},
    [CHEST] = {"Chest", HIPS, {0, 0.54F, 0}},
    [HEAD] = {"Head", CHEST, {0, 0.78F, 0}},
    [HAT] = {"Hat", HEAD, {0, 1.08F, -0.1F}},
    [SCARF] = {"Scarf", CHEST, {-0.05F, 0.76F, -0.16F}},
    [SCARF_TIP] = {"ScarfTip", SCARF, {-0.14F, 0.69F, -0.34F}},
    [ARM] = {"Arm", CHEST, {-0.16F, 0.69F, 0}},
    [FOREARM] = {"Forearm", ARM, {-0.26F, 0.57F, 0}},
    [HAND] = {"Hand", FOREARM, {-0.35F, 0.45F, 0}},
    [THIGH] = {"Thigh", HIPS, {-0.105F, 0.38F, 0}},
    [SHIN] = {"Shin", THIGH, {-0.115F, 0.21F, 0}},
    [FOOT] = {"Foot", SHIN, {-0.12F, 0.05F, 0}},
};

typedef struct Ring {
    float along, radius;
    float blend; // Toward the part's second bone.
} Ring;

enum { MOST_RINGS = 12 };

typedef struct Part {
    Paint paint;
    Bone bones[2];
    vec3 origin, axis; // A zero axis is up.
    int sides;
    vec3 size; // Scales the profile: across, along and in depth. Zero for 1.
    // With no rings the part is a ball of radius 1. A ring that is given twice makes a crease.
    int ring_count;
    Ring rings[MOST_RINGS];
    bool paired; // It is on the left, and has a mirror image.
} Part;

#define RINGS(...) .ring_count = sizeof((Ring[]){__VA_ARGS__}) / sizeof(Ring), .rings = {__VA_ARGS__}

static const Part BODY[] = {
    {FACE, {HEAD}, {0, 0.92F, 0.02F}, .sides = 18, .size = {0.3F, 0.185F, 0.245F}},
    {SKIN, {HEAD}, {-0.165F, 1.055F, 0.085F}, .sides = 10, .size = {0.105F, 0.105F, 0.105F}, .paired = true},
    {EYE, {HEAD}, {-0.172F, 1.064F, 0.122F}, {-0.16F, 0.1F, 1}, 12, {0.086F, 0.086F, 0.086F}, .paired = true},
    // The line of the closed lid, which the open eye covers.
    {GRIP, {HEAD}, {-0.174F, 1.058F, 0.163F}, .sides = 8, .size = {0.062F, 0.008F, 0.03F}, .paired = true},
    {STRAW,
     {HAT},
     {0, 1.105F, -0.1F},
     {-0.08F, 1, -0.5F},
     14,
     RINGS({0.1F, 0}, {0, 0.41F}, {0, 0.41F}, {0.022F, 0.42F}, {0.022F, 0.42F}, {0.085F, 0.25F}, {0.155F, 0.1F},
           {0.215F, 0})},
    {ROBE,
     {HIPS, CHEST},
     {0},
     .sides = 14,
     .size = {1, 1, 0.88F},
     RINGS({0.3F, 0}, {0.26F, 0.27F}, {0.26F, 0.27F}, {0.35F, 0.25F}, {0.45F, 0.215F, 0.1F}, {0.53F, 0.212F, 0.6F},
           {0.61F, 0.21F, 1}, {0.69F, 0.185F, 1}, {0.76F, 0.13F, 1}, {0.8F, 0, 1})},
    {GOLD,
     {HIPS, CHEST},
     {0},
     .sides = 14,
     .size = {1, 1, 0.89F},
     RINGS({0.43F, 0.2F, 0.1F}, {0.44F, 0.238F, 0.1F}, {0.475F, 0.236F, 0.3F}, {0.51F, 0.23F, 0.5F},
           {0.52F, 0.2F, 0.5F})},
    {SCARLET,
     {CHEST},
     {0, 0.75F, 0.005F},
     {0, 1, 0.16F},
     12,
     {1, 1, 0.92F},
     RINGS({-0.06F, 0.14F}, {-0.04F, 0.205F}, {0, 0.225F}, {0.04F, 0.2F}, {0.05F, 0.1F})},
    {SCARLET, {SCARF}, {-0.05F, 0.76F, -0.2F}, .sides = 6, .size = {0.055F, 0.05F, 0.05F}},
    {SCARLET,
     {SCARF, SCARF_TIP},
     {-0.05F, 0.76F, -0.18F},
     {-0.6F, -0.35F, -1},
     6,
     {0.3F, 1, 1},
     RINGS({0, 0.03F}, {0.1F, 0.06F, 0.1F}, {0.2F, 0.075F, 0.5F}, {0.32F, 0.07F, 1}, {0.44F, 0, 1})},
    {SLEEVE,
     {ARM, FOREARM},
     {-0.14F, 0.71F, 0},
     {-0.64F, -0.77F, 0},
     8,
     RINGS({-0.02F, 0}, {0.02F, 0.065F}, {0.15F, 0.083F, 0.3F}, {0.21F, 0.095F, 0.9F}, {0.245F, 0.102F, 1},
           {0.245F, 0.102F, 1}, {0.21F, 0, 1}),
     .paired = true},
    {SKIN,
     {FOREARM, HAND},
     {-0.26F, 0.57F, 0},
     {-0.6F, -0.8F, 0},
     8,
     RINGS({0, 0.036F}, {0.11F, 0.034F, 0.5F}, {0.135F, 0.056F, 1}, {0.17F, 0.062F, 1}, {0.205F, 0.044F, 1},
           {0.22F, 0, 1}),
     .paired = true},
    {SKIN,
     {SHIN, THIGH},
     {-0.12F, 0.02F, 0},
     {0.04F, 1, 0},
     8,
     RINGS({0, 0.04F}, {0.07F, 0.038F}, {0.15F, 0.052F, 0.2F}, {0.22F, 0.06F, 0.8F}, {0.36F, 0.075F, 1}),
     .paired = true},
    {SKIN, {FOOT}, {-0.128F, 0.036F, 0.04F}, {-0.2F, 0, 1}, 8, {0.072F, 0.11F, 0.038F}, .paired = true},
    {SKIN, {FOOT}, {-0.208F, 0.028F, 0.115F}, .sides = 6, .size = {0.034F, 0.028F, 0.038F}, .paired = true},
    {SKIN, {FOOT}, {-0.153F, 0.028F, 0.16F}, .sides = 6, .size = {0.034F, 0.028F, 0.038F}, .paired = true},
    {SKIN, {FOOT}, {-0.088F, 0.028F, 0.14F}, .sides = 6, .size = {0.034F, 0.028F, 0.038F}, .paired = true},
};

// In the space of the right hand, pointing forward.
static const Part SWORD[] = {
    {GRIP, .axis = {0, 0, 1}, .sides = 6, RINGS({-0.13F, 0}, {-0.125F, 0.024F}, {-0.03F, 0.022F}, {0.07F, 0.023F})},
    {GOLD, .axis = {0, 0, 1}, .sides = 8,
     RINGS({0.065F, 0}, {0.065F, 0.062F}, {0.065F, 0.062F}, {0.085F, 0.062F}, {0.085F, 0.062F}, {0.085F, 0})},
    {STEEL, .axis = {0, 0, 1}, .sides = 4, .size = {0.35F, 1, 1},
     RINGS({0.08F, 0.034F}, {0.56F, 0.038F}, {0.56F, 0.038F}, {0.66F, 0})},
};

typedef struct Builder {
    Arena *arena;
    ARRAY(float) positions, normals, uvs, weights, shapes[SHAPE_COUNT];
    ARRAY(uint16_t) joints;
    ARRAY(uint32_t) indices;
} Builder;

#define PUSH_ALL(builder, array, values)                   \
    for (size_t each = 0; each < COUNT_OF(values); each++) \
    ARRAY_PUSH((builder)->arena, &(builder)->array, (values)[each])

static Part with_profile(Part part) {
    if (glm_vec3_eq(part.size, 0)) glm_vec3_one(part.size);
    if (glm_vec3_eq(part.axis, 0)) part.axis[1] = 1;
    if (part.ring_count) return part;
    part.ring_count = part.sides / 2 + 2;
    for (int i = 0; i < part.ring_count; i++) {
        float angle = GLM_PIf * (float)i / (float)(part.ring_count - 1);
        part.rings[i] = (Ring){-cosf(angle), i + 1 < part.ring_count ? sinf(angle) : 0};
    }
    return part;
}

static void add_shapes(Builder *builder, const Part *part, vec3 position) {
    vec3 puff = {0}, blink = {0}, throat = {0, 0.8F, 0.19F};
    if (part->paint == FACE)
        glm_vec3_scale((vec3){position[0] * 0.35F, -0.05F, 0.08F},
                       glm_smoothstep(0.3F, 0, glm_vec3_distance(position, throat)), puff);
    if (part->paint == EYE) glm_vec3_copy((vec3){-0.04F * position[0], -0.009F, -0.036F}, blink);
    PUSH_ALL(builder, shapes[SHAPE_PUFF], puff);
    PUSH_ALL(builder, shapes[SHAPE_BLINK], blink);
}

static void add_vertex(Builder *builder, Part *part, versor turn, int ring, int side) {
    Ring here = part->rings[ring], before = part->rings[MAXIMUM(ring - 1, 0)],
         after = part->rings[MINIMUM(ring + 1, part->ring_count - 1)];
    float u = (float)side / (float)part->sides, angle = (u - 0.5F) * 2 * GLM_PIf, rise = after.along - before.along;
    vec3 position = {sinf(angle) * here.radius, here.along, cosf(angle) * here.radius};
    vec3 normal = {sinf(angle) * rise, before.radius - after.radius, cosf(angle) * rise};
    if (here.radius == 0) normal[0] = normal[2] = 0;
    glm_vec3_mul(position, part->size, position);
    glm_vec3_div(normal, part->size, normal);
    glm_quat_rotatev(turn, position, position);
    glm_quat_rotatev(turn, normal, normal);
    glm_vec3_add(position, part->origin, position);
    glm_vec3_normalize(normal);
    float uv[2];
    frog_texture_coordinate(part->paint, u, (float)ring / (float)(part->ring_count - 1), uv);
    int strongest = here.blend > 0.5F;
    float weights[4] = {fmaxf(here.blend, 1 - here.blend), fminf(here.blend, 1 - here.blend)};
    uint16_t joints[4] = {part->bones[strongest], weights[1] > 0 ? part->bones[!strongest] : 0};
    PUSH_ALL(builder, positions, position);
    PUSH_ALL(builder, normals, normal);
    PUSH_ALL(builder, uvs, uv);
    PUSH_ALL(builder, joints, joints);
    PUSH_ALL(builder, weights, weights);
    add_shapes(builder, part, position);
}

static void add_part(Builder *builder, Part part) {
    versor turn;
    glm_vec3_normalize(part.axis);
    glm_quat_from_vecs(GLM_YUP, part.axis, turn);
    uint32_t first = (uint32_t)builder->positions.count / 3, row = (uint32_t)part.sides + 1;
    for (int ring = 0; ring < part.ring_count; ring++)
        for (int side = 0; side <= part.sides; side++) add_vertex(builder, &part, turn, ring, side);
    for (int ring = 0; ring + 1 < part.ring_count; ring++, first += row) {
        Ring low = part.rings[ring], high = part.rings[ring + 1];
        if (low.along == high.along && low.radius == high.radius) continue;
        for (uint32_t at = first; at + 1 < first + row; at++) {
            uint32_t lower[] = {at, at + 1, at + row}, upper[] = {at + 1, at + row + 1, at + row};
            if (low.radius > 0) PUSH_ALL(builder, indices, lower);
            if (high.radius > 0) PUSH_ALL(builder, indices, upper);
        }
    }
}

static Part mirrored(Part part) {
    part.origin[0] *= -1;
    part.axis[0] *= -1;
    for (int i = 0; i < 2; i++)
        if (part.bones[i] >= ARM) part.bones[i] = RIGHT(part.bones[i]);
    return part;
}

static void add_mesh(Model *model, const Part *parts, size_t count, bool skinned) {
    Arena *arena = &model->arena;
    Builder builder = {arena};
    for (size_t i = 0; i < count; i++) {
        add_part(&builder, with_profile(parts[i]));
        if (parts[i].paired) add_part(&builder, mirrored(with_profile(parts[i])));
    }
    Mesh mesh = {(uint32_t)builder.positions.count / 3,
                 (uint32_t)builder.indices.count,
                 builder.indices.items,
                 builder.positions.items,
                 builder.normals.items,
                 .uvs = {builder.uvs.items},
                 .uv_components = {2}};
    if (skinned) {
        mesh.influence_count = 4;
        mesh.joints = builder.joints.items;
        mesh.weights = builder.weights.items;
        mesh.targets = ARENA_ARRAY(arena, MorphTarget, SHAPE_COUNT);
        mesh.target_count = SHAPE_COUNT;
        for (Shape shape = 0; shape < SHAPE_COUNT; shape++) {
            mesh.targets[shape] = (MorphTarget){shape == SHAPE_PUFF ? "Puff" : "Blink", builder.shapes[shape].items};
            ARRAY_PUSH(arena, &model->weights, 0);
            ARRAY_PUSH(arena, &model->weight_names, mesh.targets[shape].name);
        }
    }
    mesh_complete(arena, &mesh);
    ARRAY_PUSH(arena, &model->parts,
               (ModelPart){(int)model->nodes.count - 1, (int)model->meshes.count, 0, skinned ? 0 : MODEL_NONE});
    ARRAY_PUSH(arena, &model->meshes, mesh);
}

static void add_skeleton(Model *model) {
    Arena *arena = &model->arena;
    ModelSkin skin = {BONE_COUNT, ARENA_ARRAY(arena, int, BONE_COUNT), ARENA_ARRAY(arena, mat4, BONE_COUNT)};
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        bool right = bone > FOOT;
        int left = right ? bone - SIDE_STEP : bone, parent = BONES[left].parent;
        ModelNode node = {text_format(arena, "%s%s", BONES[left].name,
                                      right         ? ".R"
                                      : left >= ARM ? ".L"
                                                    : ""),
                          right && parent >= ARM ? RIGHT(parent) : parent, TRANSFORM_IDENTITY};
        vec3 back;
        for (int axis = 0; axis < 3; axis++) {
            float sign = right && axis == 0 ? -1 : 1;
            back[axis] = -sign * BONES[left].position[axis];
            node.rest.translation[axis] =
                sign * (BONES[left].position[axis] - BONES[MAXIMUM(parent, ROOT)].position[axis]);
        }
        skin.joints[bone] = bone;
        glm_translate_make(skin.inverse_binds[bone], back);
        ARRAY_PUSH(arena, &model->nodes, node);
    }
    ARRAY_PUSH(arena, &model->skins, skin);
}

void frog_build(Model *model) {
    add_skeleton(model);
    ARRAY_PUSH(&model->arena, &model->nodes,
               (ModelNode){"Body", MODEL_NONE, TRANSFORM_IDENTITY, .weight_count = SHAPE_COUNT});
    add_mesh(model, BODY, COUNT_OF(BODY), true);
    ModelNode sword = {"Sword", RIGHT(HAND), TRANSFORM_IDENTITY};
    glm_vec3_copy((vec3){0.012F, -0.016F, 0}, sword.rest.translation);
    ARRAY_PUSH(&model->arena, &model->nodes, sword);
    add_mesh(model, SWORD, COUNT_OF(SWORD), false);
}
