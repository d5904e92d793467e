// MonoGame's effects.
#include <string.h>

#include "shader/workshop.h"

static const char EFFECT[] =
    "#if OPENGL\n#define PROFILE(stage) stage##_3_0\n#elif SM4\n#define PROFILE(stage) stage##_4_0_level_9_1\n#endif\n"
    "float4x4 World : WORLD;\n"
    "float3 Tint < string UIName = \"Tint\"; float UIMin = 0; > = {1, 0.5, 0.25};\n"
    "texture Picture;\n"
    "sampler2D Reader : register(s1) = sampler_state { Texture = <Picture>; MagFilter = POINT; AddressU = Clamp; };\n"
    "void Place(inout float4 position : POSITION0, inout float2 uv : TEXCOORD0) { position = mul(position, World); }\n"
    "float4 Paint(float2 uv : TEXCOORD0) : COLOR0 { return tex2D(Reader, uv) * float4(Tint, 1); }\n"
    "technique Solid { pass First { VertexShader = compile PROFILE(vs) Place(); PixelShader = compile PROFILE(ps) Paint(); }\n"
    "  pass Second { CullMode = None; } }\n"
    "technique Sprite < string Note = \"\"; > { pass { PixelShader = compile PROFILE(ps) Paint(); } };\n";

TEST(techniques_become_subshaders_on_either_profile) {
    for (ProgramTarget target = PROGRAM_TARGET_SPIRV; target <= PROGRAM_TARGET_GLSL; target += PROGRAM_TARGET_GLSL) {
        Workshop workshop = workshop_open(test, (ShaderCompilerDesc){.target = target});
        const Shader *effect = workshop_load(&workshop, "Tinted.fx", EFFECT);
        assert_int_equal(effect->subshaders.count, 2);
        assert_string_equal(effect->subshaders.items[1].name, "Sprite");
        assert_null(effect->subshaders.items[1].passes.items[0].entries[PROGRAM_VERTEX]);
        assert_int_equal(shader_find_pass(effect, "Second")->kind, SHADER_PASS_FIXED_FUNCTION);
        assert_contains(workshop_source(&workshop, first_pass(effect), "", PROGRAM_VERTEX),
                        target ? "vs_3_0" : "vs_4_0_level_9_1");

        const Program *paint = workshop_compile(&workshop, first_pass(effect), "").stages[PROGRAM_FRAGMENT];
        assert_string_equal(paint->outputs[0].semantic, "SV_TARGET");
        assert_non_null(program_find_resource(paint, PROGRAM_TEXTURE, "Picture"));
        const ProgramResource *reader = program_find_resource(paint, PROGRAM_SAMPLER, "Reader");
        assert_true(reader->state.magnify == PROGRAM_FILTER_POINT && reader->state.minify == PROGRAM_FILTER_LINEAR);
        assert_true(reader->state.wrap[0] == PROGRAM_WRAP_CLAMP && reader->state.wrap[1] == PROGRAM_WRAP_REPEAT);
        const ProgramResource *globals = program_find_resource(paint, PROGRAM_CONSTANT_BUFFER, "$Globals");
        assert_memory_equal((const char *)globals->defaults + 64, ((float[]){1, 0.5f, 0.25f}), 3 * sizeof(float));
        workshop_close(&workshop);
    }
}

static ShaderStates states_from(Workshop *workshop, const char *assignments) {
    const char *text = text_format(workshop->test->arena, "technique { pass { %s } }", assignments);
    return states_of(first_pass(workshop_load(workshop, "States.fx", text)));
}

TEST(direct3d_9_s_states_become_shaderlab_s) {
    Workshop workshop = workshop_open(test, (ShaderCompilerDesc){0});
    ShaderStates states = states_from(
        &workshop, "DestBlend = ONE; AlphaBlendEnable = true; CullMode = CW; ColorWriteEnable = Red | Alpha;");
    assert_true(states.blend[0].source_color == SHADER_BLEND_ONE &&
                states.blend[0].destination_alpha == SHADER_BLEND_ONE);
    assert_int_equal(states.cull, SHADER_CULL_FRONT);
    assert_int_equal(states.blend[0].color_mask, SHADER_WRITE_RED | SHADER_WRITE_ALPHA);
    assert_false(states_from(&workshop, "AlphaBlendEnable = false; SrcBlend = SrcAlpha;").blend[0].enabled);
    states = states_from(&workshop, "ZEnable = 0; ZWriteEnable = true;");
    assert_true(states.z_test == SHADER_COMPARE_ALWAYS && !states.z_write);
    states = states_from(&workshop, "StencilEnable = true; StencilRef = 4; StencilPass = Incr;");
    assert_true(states.stencil_enabled && states.stencil_reference == 4 &&
                states.back.pass == SHADER_STENCIL_INCREMENT_WRAP);
    states_from(&workshop, "FillMode = WireFrame;");
    assert_diagnosed(test, "state_unsupported");
    workshop_close(&workshop);
}

TEST(faults_are_reported_at_their_line) {
    static const struct {
        const char *code, *text;
        int line;
    } FAULTS[] = {
        {"undeclared_name",
         "float4 Paint() : COLOR {\nreturn tex2D(s0, 0); }\ntechnique { pass { PixelShader = compile ps_3_0 Paint(); } }",
         2},
        {"bad_profile",
         "float4 Paint() : COLOR { return 1; }\ntechnique { pass { PixelShader = compile vs_3_0 Paint(); } }", 2},
        {"bad_state", "technique { pass {\nCullMode = Back; } }", 2},
        {"no_technique", "float4 Paint() : COLOR { return 1; }", 1},
    };
    Workshop workshop = workshop_open(test, (ShaderCompilerDesc){0});
    for (size_t i = 0; i < COUNT_OF(FAULTS); i++) {
        assert_null(workshop_try(&workshop, "Broken.fx", FAULTS[i].text));
        assert_int_equal(assert_diagnosed(test, FAULTS[i].code)->place.line, FAULTS[i].line);
    }
    workshop_close(&workshop);
}

TEST_MAIN(TEST_CASE(techniques_become_subshaders_on_either_profile), TEST_CASE(direct3d_9_s_states_become_shaderlab_s),
          TEST_CASE(faults_are_reported_at_their_line))
