// The clips. Each is a function from its phase, 0 to 1, to a stance, sampled into keys.
#include <math.h>

#include "frog.h"

enum { KEYS_PER_SECOND = 24 };

typedef struct Stance {
    vec3 turns[BONE_COUNT]; // Euler degrees. A positive X swings a hanging limb back.
    vec3 shift;             // Of the hips.
    float shapes[SHAPE_COUNT];
} Stance;

static float wave(float phase) { return sinf(phase * 2 * GLM_PIf); }

static float pulse(float phase, float middle, float reach) { return glm_smoothstep(reach, 0, fabsf(phase - middle)); }

// Bends a leg so that its foot is flat, at this offset from below the hip.
static void plant_foot(Stance *stance, int side, float forward, float lift) {
    const float segment = 0.165F;
    float drop = 2 * segment + stance->shift[1] - lift, ahead = forward - stance->shift[2];
    float lean = glm_deg(atan2f(ahead, drop)), bend = glm_deg(acosf(fminf(hypotf(drop, ahead) / (2 * segment), 1)));
    stance->turns[THIGH + side][0] = -lean - bend;
    stance->turns[SHIN + side][0] = 2 * bend;
    stance->turns[FOOT + side][0] = lean - bend;
}

static Stance ready(void) {
    return (Stance){.turns = {[ARM] = {4, 0, 8},
                              [FOREARM] = {-22},
                              [RIGHT(ARM)] = {-8, 16, 2},
                              [RIGHT(FOREARM)] = {-38},
                              [RIGHT(HAND)] = {6, 14}},
                    .shift = {0, -0.012F}};
}

static Stance idle(float phase) {
    Stance stance = ready();
    stance.shift[1] -= 0.01F * (1 + wave(phase));
    stance.turns[CHEST][0] = 2 * wave(phase - 0.08F);
    stance.turns[HEAD][0] = -3 + 2.5F * wave(phase - 0.18F);
    stance.turns[HEAD][2] = 2 * wave(phase + 0.2F);
    stance.turns[ARM][2] -= 4 * wave(phase - 0.2F);
    stance.turns[RIGHT(FOREARM)][0] += 3 * wave(phase - 0.2F);
    stance.turns[SCARF][1] = 10 * wave(phase * 2);
    stance.turns[SCARF_TIP][1] = 20 * wave(phase * 2 - 0.2F);
    stance.shapes[SHAPE_PUFF] = pulse(phase, 0.4F, 0.22F);
    stance.shapes[SHAPE_BLINK] = pulse(phase, 0.8333F, 0.06F);
    plant_foot(&stance, 0, 0.02F, 0);
    plant_foot(&stance, SIDE_STEP, -0.02F, 0);
    return stance;
}

static Stance walk(float phase) {
    Stance stance = ready();
    float stride = wave(phase), rising = wave(phase + 0.25F);
    stance.shift[1] = -0.03F + 0.018F * wave(2 * phase + 0.25F);
    glm_vec3_copy((vec3){0, 7 * stride, 0}, stance.turns[HIPS]);
    glm_vec3_copy((vec3){6, -14 * stride, -3 * rising}, stance.turns[CHEST]);
    glm_vec3_copy((vec3){-6 + 2 * wave(2 * phase), 6 * stride, 3 * rising}, stance.turns[HEAD]);
    stance.turns[HAT][0] = 3 * wave(2 * phase - 0.15F);
    stance.turns[ARM][0] = 34 * stride;
    stance.turns[FOREARM][0] = -26 + 12 * stride;
    stance.turns[RIGHT(ARM)][0] -= 14 * stride;
    glm_vec3_copy((vec3){14 + 8 * wave(2 * phase), 14 * stride}, stance.turns[SCARF]);
    glm_vec3_copy((vec3){16 * wave(2 * phase - 0.2F), 22 * wave(phase - 0.2F)}, stance.turns[SCARF_TIP]);
    plant_foot(&stance, 0, 0.14F * stride, 0.075F * fmaxf(rising, 0));
    plant_foot(&stance, SIDE_STEP, -0.14F * stride, 0.075F * fmaxf(-rising, 0));
    return stance;
}

static void mix(Stance *stance, const Stance *toward, float share) {
    for (int bone = 0; bone < BONE_COUNT; bone++)
        glm_vec3_lerp(stance->turns[bone], (float *)toward->turns[bone], share, stance->turns[bone]);
    glm_vec3_lerp(stance->shift, (float *)toward->shift, share, stance->shift);
    stance->shapes[SHAPE_PUFF] = glm_lerp(stance->shapes[SHAPE_PUFF], toward->shapes[SHAPE_PUFF], share);
}

// A slow wind-up, a cut across the body that takes three keys, and a held finish.
static Stance attack(float phase) {
    static const Stance WIND_UP = {.turns = {[CHEST] = {-8, 42, 0},
                                             [HEAD] = {2, -32},
                                             [ARM] = {-45, 0, -10},
                                             [FOREARM] = {-30},
                                             [RIGHT(ARM)] = {-35, 45, 42},
                                             [RIGHT(FOREARM)] = {-25},
                                             [RIGHT(HAND)] = {10, 30},
                                             [SCARF] = {-10, -25}},
                                   .shift = {0, -0.04F, -0.05F},
                                   .shapes = {1}};
    static const Stance CUT = {.turns = {[CHEST] = {16, -42, 0},
                                         [HEAD] = {-10, 30},
                                         [HAT] = {6},
                                         [ARM] = {45, 0, -20},
                                         [FOREARM] = {-30},
                                         [RIGHT(ARM)] = {-55, -35, 0},
                                         [RIGHT(FOREARM)] = {-8},
                                         [RIGHT(HAND)] = {62, 10},
                                         [SCARF] = {30, 35},
                                         [SCARF_TIP] = {15, 25}},
                               .shift = {0, -0.07F, 0.08F}};
    Stance stance = ready(), rest = stance;
    float cut = glm_smoothstep(0.36F, 0.52F, phase), recovery = glm_smoothstep(0.72F, 1, phase);
    mix(&stance, &WIND_UP, glm_smoothstep(0, 0.34F, phase));
    mix(&stance, &CUT, cut);
    mix(&stance, &rest, recovery);
    plant_foot(&stance, 0, 0.02F - 0.09F * (cut - recovery), 0);
    plant_foot(&stance, SIDE_STEP, -0.02F + 0.24F * (cut - recovery),
               0.06F * (pulse(phase, 0.42F, 0.1F) + pulse(phase, 0.86F, 0.12F)));
    return stance;
}

static void euler_to_rotation(const vec3 degrees, float *rotation) {
    versor x, y, z;
    glm_quatv(x, glm_rad(degrees[0]), GLM_XUP);
    glm_quatv(y, glm_rad(degrees[1]), GLM_YUP);
    glm_quatv(z, glm_rad(degrees[2]), GLM_ZUP);
    glm_quat_mul(x, z, z);
    glm_quat_mul(y, z, z);
    glm_vec4_ucopy(z, rotation);
}

static float *add_channel(Arena *arena, Clip *clip, ClipChannel channel, int node, ChannelPath path, uint32_t width) {
    channel.node = node;
    channel.path = path;
    channel.width = width;
    channel.values = ARENA_ARRAY(arena, float, (size_t)channel.key_count *width);
    ARRAY_PUSH(arena, &clip->channels, channel);
    return channel.values;
}

static void add_clip(Model *model, const char *name, uint32_t steps, Stance (*stance_at)(float phase)) {
    Arena *arena = &model->arena;
    Clip clip = {name, .end = (float)steps / KEYS_PER_SECOND};
    ClipChannel keys = {.key_count = steps + 1, .times = ARENA_ARRAY(arena, float, steps + 1)};
    float *rotations[BONE_COUNT];
    for (int bone = HIPS; bone < BONE_COUNT; bone++)
        rotations[bone] = add_channel(arena, &clip, keys, bone, CHANNEL_ROTATION, 4);
    float *hips = add_channel(arena, &clip, keys, HIPS, CHANNEL_TRANSLATION, 3);
    float *shapes = add_channel(arena, &clip, keys, BODY_NODE, CHANNEL_WEIGHTS, SHAPE_COUNT);
    for (size_t key = 0; key <= steps; key++) {
        Stance stance = stance_at((float)key / (float)steps);
        keys.times[key] = (float)key / KEYS_PER_SECOND;
        for (int bone = HIPS; bone < BONE_COUNT; bone++)
            euler_to_rotation(stance.turns[bone], &rotations[bone][key * 4]);
        glm_vec3_add(model->nodes.items[HIPS].rest.translation, stance.shift, &hips[key * 3]);
        for (Shape shape = 0; shape < SHAPE_COUNT; shape++) shapes[key * SHAPE_COUNT + shape] = stance.shapes[shape];
    }
    ARRAY_PUSH(arena, &model->clips, clip);
}

void frog_animate(Model *model) {
    add_clip(model, "Idle", 48, idle);
    add_clip(model, "Walk", 20, walk);
    add_clip(model, "Attack", 22, attack);
}
