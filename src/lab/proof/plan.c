#include "lab/proof/plan.h"

#include <math.h>

#include "base/limits.h"
#include "base/path.h"

// Two steps of a byte: what rounding and drivers differ by.
static const float USUAL_TOLERANCE = 2.0F / 255;
static const float COLOR_TOLERANCE = 0.03F, GOLDEN_SHARE = 0.001F;

static const Field PROBE_FIELDS[] = {
    FIELD("point", VECTOR3, Probe, point),
    FIELD("radius", INTEGER, Probe, radius, .most = 64),
    {0},
};

static bool read_places(FieldReader *reader, ShotRequest *shot) {
    const Scene *scene = shot->scene;
    if (scene->probes)
        ARRAY_EACH(child, &scene->probes->children) {
            const YamlNode *node = *child;
            Probe probe = {node->key, .radius = 1};
            bool long_form = yaml_get(node, "point") != NULL;
            if (!(long_form ? fields_read(reader, node, PROBE_FIELDS, &probe)
                            : fields_read_as(reader, node, &FIELD_VECTOR3, &probe.point)))
                return false;
            ARRAY_PUSH(reader->arena, &shot->probes, probe);
        }
    if (scene->regions)
        ARRAY_EACH(child, &scene->regions->children) {
            Region region = {(*child)->key};
            const float *box = region.box;
            if (!fields_read_numbers(reader, *child, 4, 4, region.box)) return false;
            if (fminf(box[0], box[1]) < 0 || fminf(box[2], box[3]) <= 0 ||
                fmaxf(box[0] + box[2], box[1] + box[3]) > 1.001F)
                return fields_refuse(reader, "bad_value", (*child)->place,
                                     "a region is [left, top, width, height] as shares of the picture, from 0 to 1");
            ARRAY_PUSH(reader->arena, &shot->regions, region);
        }
    return true;
}

static bool read_shot(FieldReader *reader, SceneSource source, const char *name, const YamlNode *changes,
                      ProofPlan *plan) {
    const Field allow = {.type = &FIELD_FLAGS, .choices = (const char *const[]){"blank", "magenta", "nan", NULL}};
    ShotRequest shot = {name};
    if (changes && !fields_read_as(reader, changes, &FIELD_ENTRIES, &changes)) return false;
    if (changes)
        ARRAY_EACH(change, &changes->children) {
            if (!(text_equal((*change)->key, "allow")
                      ? allow.type->read(reader, &allow, *change, &shot.allowed)
                      : scene_source_set(reader->arena, &source, *change, reader->diagnostics)))
                return false;
        }
    shot.scene = scene_read(reader->arena, &source, reader->diagnostics);
    if (!shot.scene || !read_places(reader, &shot)) return false;
    ARRAY_PUSH(reader->arena, &plan->shots, shot);
    return true;
}

typedef enum SpotKind { SPOT_WHOLE = 1, SPOT_PROBE = 2, SPOT_REGION = 4 } SpotKind;

// A spot is SHOT.NAME, or NAME alone where there is one shot. Notes its names, and says whether `wanted` is one.
static bool is_named(Arena *arena, const ProofPlan *plan, const char *shot, const char *name, const char *wanted,
                     StringArray *names) {
    const char *full = name ? text_format(arena, "%s.%s", shot, name) : shot;
    ARRAY_PUSH(arena, names, full);
    return text_equal(wanted, full) || (plan->shots.count == 1 && text_equal(wanted, name));
}

static bool find_spot(FieldReader *reader, const ProofPlan *plan, const YamlNode *name, unsigned kinds, Spot *spot) {
    Arena scratch = {0};
    StringArray names = {0};
    for (size_t i = 0; i < plan->shots.count && !spot->label; i++) {
        const ShotRequest *shot = &plan->shots.items[i];
        if ((kinds & SPOT_WHOLE) && is_named(&scratch, plan, shot->name, NULL, name->text, &names))
            *spot = (Spot){name->text, i, -1, -1};
        if (kinds & SPOT_REGION)
            ARRAY_EACH(region, &shot->regions) {
                if (is_named(&scratch, plan, shot->name, region->name, name->text, &names))
                    *spot = (Spot){name->text, i, -1, region - shot->regions.items};
            }
        if (kinds & SPOT_PROBE)
            ARRAY_EACH(probe, &shot->probes) {
                if (is_named(&scratch, plan, shot->name, probe->name, name->text, &names))
                    *spot = (Spot){name->text, i, probe - shot->probes.items, -1};
            }
    }
    if (!spot->label) {
        const char *kind = kinds == SPOT_WHOLE   ? "shot"
                           : kinds == SPOT_PROBE ? "probe"
                           : kinds & SPOT_PROBE  ? "probe or region"
                                                 : "region";
        fields_refuse(reader, "unknown_name", name->place, "there is no %s '%s'", kind, name->text);
        diagnose_choices(reader->diagnostics, name->text, names.items, names.count);
    }
    arena_free(&scratch);
    return spot->label != NULL;
}

// An expectation as written, before its names are looked up.
typedef struct Written {
    Expectation expectation;
    const YamlNode *probe, *region, *shot, *of;
    FieldNodes pair;
} Written;

#define SHARE(key, member) FIELD(key, NUMBER, Written, expectation.member, .most = 1)
#define COMMON_FIELDS FIELD("name", TEXT, Written, expectation.name), SHARE("tolerance", tolerance)

static const Field READING_FIELDS[] = {
    FIELD("probe", NAME, Written, probe),
    FIELD("region", NAME, Written, region),
    FIELD("of", NAME, Written, of),
    FIELD("luma_above", NUMBER, Written, expectation.luma[0]),
    FIELD("luma_below", NUMBER, Written, expectation.luma[1]),
    SHARE("grey_share_above", grey_share[0]),
    SHARE("grey_share_below", grey_share[1]),
    FIELD("color", COLOR, Written, expectation.color),
    COMMON_FIELDS,
    {0},
};
static const Field SAME_FIELDS[] = {FIELD("same", NAMES, Written, pair), SHARE("max_share", share), COMMON_FIELDS, {0}};
static const Field DIFFER_FIELDS[] = {
    FIELD("differ", NAMES, Written, pair), SHARE("min_share", share), COMMON_FIELDS, {0}};
static const Field GOLDEN_FIELDS[] = {FIELD("golden", PATH, Written, expectation.golden),
                                      FIELD("shot", NAME, Written, shot),
                                      SHARE("max_share", share),
                                      COMMON_FIELDS,
                                      {0}};

static bool read_reading(FieldReader *reader, ProofPlan *plan, const YamlNode *node, Written *written) {
    Expectation *expectation = &written->expectation;
    expectation->tolerance = COLOR_TOLERANCE;
    expectation->has_color = yaml_get(node, "color") != NULL;
    if (!fields_read(reader, node, READING_FIELDS, written)) return false;
    bool has_luma = !isnan(expectation->luma[0]) || !isnan(expectation->luma[1]);
    if (!written->probe == !written->region)
        return fields_refuse(reader, "bad_value", node->place,
                             "an expectation needs one of probe, region, same, differ and golden");
    if (!has_luma && !expectation->has_color && isnan(expectation->grey_share[0]) && isnan(expectation->grey_share[1]))
        return fields_refuse(reader, "bad_value", node->place,
                             "this expects nothing: give luma_above, luma_below, color, "
                             "grey_share_above or grey_share_below");
    if (written->of && !has_luma)
        return fields_refuse(reader, "bad_value", written->of->key_place, "'of' goes with luma_above or luma_below");
    return find_spot(reader, plan, written->probe ? written->probe : written->region,
                     written->probe ? SPOT_PROBE : SPOT_REGION | SPOT_WHOLE, &expectation->spots[0]) &&
           (!written->of ||
            find_spot(reader, plan, written->of, SPOT_PROBE | SPOT_REGION | SPOT_WHOLE, &expectation->spots[1]));
}

static bool read_pair(FieldReader *reader, ProofPlan *plan, const YamlNode *node, Written *written) {
    Expectation *expectation = &written->expectation;
    expectation->kind = yaml_get(node, "same") ? EXPECT_SAME : EXPECT_DIFFER;
    if (!fields_read(reader, node, expectation->kind == EXPECT_SAME ? SAME_FIELDS : DIFFER_FIELDS, written))
        return false;
    if (written->pair.count != 2 || text_equal(written->pair.items[0]->text, written->pair.items[1]->text))
        return fields_refuse(reader, "bad_value", node->place, "a comparison takes a list of two different shots");
    for (size_t i = 0; i < 2; i++) {
        if (!find_spot(reader, plan, written->pair.items[i], SPOT_WHOLE, &expectation->spots[i])) return false;
        plan->shots.items[expectation->spots[i].shot].keep_pixels = true;
    }
    return true;
}

static bool read_golden(FieldReader *reader, ProofPlan *plan, const YamlNode *node, Written *written) {
    Expectation *expectation = &written->expectation;
    expectation->kind = EXPECT_GOLDEN;
    expectation->share = GOLDEN_SHARE;
    if (!fields_read(reader, node, GOLDEN_FIELDS, written)) return false;
    if (!path_has_extension(expectation->golden, ".png"))
        return fields_refuse(reader, "bad_value", yaml_get(node, "golden")->place, "a golden image is a .png file");
    if (!written->shot && plan->shots.count > 1)
        return fields_refuse(reader, "bad_value", node->place,
                             "there are several shots, so a golden image needs shot: NAME");
    if (!written->shot) expectation->spots[0] = (Spot){plan->shots.items[0].name, 0, -1, -1};
    else if (!find_spot(reader, plan, written->shot, SPOT_WHOLE, &expectation->spots[0])) return false;
    plan->shots.items[expectation->spots[0].shot].keep_pixels = true;
    return true;
}

static bool read_expectation(FieldReader *reader, ProofPlan *plan, const YamlNode *node) {
    Written written = {
        {.place = node->place, .luma = {NAN, NAN}, .grey_share = {NAN, NAN}, .tolerance = USUAL_TOLERANCE}};
    bool read = yaml_get(node, "same") || yaml_get(node, "differ") ? read_pair(reader, plan, node, &written)
                : yaml_get(node, "golden")                         ? read_golden(reader, plan, node, &written)
                                                                   : read_reading(reader, plan, node, &written);
    if (read) ARRAY_PUSH(reader->arena, &plan->expectations, written.expectation);
    return read;
}

bool proof_plan_read(Arena *arena, const SceneSource *source, ProofPlan *plan, Diagnostics *diagnostics) {
    FieldReader reader = scene_reader(arena, source, diagnostics);
    const Scene *scene = scene_read(arena, source, diagnostics);
    *plan = (ProofPlan){0};
    if (!scene) return false;
    size_t count = scene->shots ? scene->shots->children.count : 0;
    if (count > LIMIT_SHOTS)
        return fields_refuse(&reader, "limit", scene->shots->key_place, "%zu shots pass the limit of %d", count,
                             LIMIT_SHOTS);
    if (!count && !read_shot(&reader, *source, "base", NULL, plan)) return false;
    for (size_t i = 0; i < count; i++) {
        const YamlNode *shot = scene->shots->children.items[i];
        if (!read_shot(&reader, *source, shot->key, shot, plan)) return false;
    }
    if (yaml_is_null(scene->expect)) return true;
    if (scene->expect->kind != YAML_LIST)
        return fields_refuse(&reader, "bad_value", scene->expect->place,
                             "'expect' takes a list: start each expectation with '- '");
    ARRAY_EACH(node, &scene->expect->children) {
        if (!read_expectation(&reader, plan, *node)) return false;
    }
    return true;
}
