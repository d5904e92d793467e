// Shaders as the renderer holds them, materials, and the surfaces that draws make of materials.
#pragma once

#include "render/resources.h"

typedef struct Contract Contract;

// A property whose value chooses a keyword, as a [Toggle] or [KeywordEnum] does.
typedef struct KeywordProperty {
    NameId name;
    ShaderChoices choices;
    NameId *keywords; // For each choice; zero where it has none.
} KeywordProperty;

// Everything that a reload replaces.
typedef struct ShaderData {
    Arena arena;
    Shader *shader;
    const Contract *contract;
    ValueSet defaults;
    ARRAY(KeywordProperty) keyword_properties;
    NameId main_texture, main_color; // Under which it takes a model's base map and colour. Zero where it has none.
    Map passes;                      // From a ShaderPass pointer to its PassPrograms.
    ARRAY(GpuPipeline *) pipelines;
} ShaderData;

typedef struct RenderShader {
    Object object;
    ShaderData *data;
    char *source;    // The text that it was made from, or NULL if it came from its file.
    const char *key; // Its key in the renderer's `shaders`, or NULL.
} RenderShader;

struct Material {
    Object object;
    RenderShader *shader;
    ValueSet values;
    ValueSet keywords;        // 1 or 0, for those that were set.
    ValueSet disabled_passes; // By LightMode or name, in lower case.
    NameId technique;
    int queue;
    bool ignore_model;
};

extern const ObjectKind SHADER_KIND, MATERIAL_KIND;

// These return a reference, or NULL after a diagnostic. Materials that name the same shader share it.
RenderShader *render_shader_find(Renderer *renderer, const char *name_or_path);
Material *material_create(Renderer *renderer, const char *shader);
// The pipeline's own material of a shader, such as "<built-in>/pipeline/Sky.shader", made when first asked for. It is
// not a new reference.
Material *material_own(Renderer *renderer, const char *shader);
// Also sets what URP's material inspector would set along with it.
void material_put(Material *material, const char *name, Value value);
void material_put_number(Material *material, const char *name, float number);
// Reads text as a value of `property`, which may be NULL. A texture comes with a reference.
bool value_from_text(Renderer *renderer, const ShaderProperty *property, const char *name, const char *text,
                     Place place, Value *value);
// Checks a caller's value, text or not, and puts it in a set. With a set in an arena, the frame holds its objects.
bool value_set_put_public(Renderer *renderer, ValueSet *set, const Shader *shader, const char *name,
                          const cel_value *given, Value *put);

enum { SURFACE_LAYERS = 3, OPAQUE_QUEUE_END = 2500 };

// A material over those that it replaces: a role's, then the draw's, then the model's. The first gives the shader, and
// each takes from the next what it does not set itself.
typedef struct Surface {
    Material *layers[SURFACE_LAYERS]; // The first NULL ends them.
    // Filled by surface_prepare, as the frame ends.
    ShaderData *shader;
    const SubShader *subshader;
    ARRAY(NameId) keywords;
    int queue;
    bool uses_stencil;
    uint32_t order; // Sorts surfaces of one shader together.
    // What the list under construction has chosen for it.
    uint64_t list_stamp;
    struct SurfacePlans *plans;
} Surface;

// False, with a diagnostic, if its shader has nothing that the pipeline can draw.
bool surface_prepare(Surface *surface, Arena *arena);
// What its materials set, else its shader's default. NULL if neither has the name.
const Value *surface_find(const Surface *surface, NameId name);
// A pass's render states, with the surface's values.
ShaderStates surface_states(const Surface *surface, const ShaderPass *pass);
// Its pass with this LightMode, or NULL if there is none or it is turned off.
const ShaderPass *surface_pass(const Surface *surface, const char *light_mode);
