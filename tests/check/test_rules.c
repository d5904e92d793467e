// Every rule's own examples, and the cases at the edges of the rules.
#include <string.h>

#include "base/file.h"
#include "check/output.h"
#include "check/rule.h"
#include "check/sound_project.h"

static Findings check_folder(Test *test, const char *root) {
    Project *project = project_open(&(ProjectDesc){.root = root}, test->diagnostics);
    assert_non_null(project);
    ShaderCompiler *compiler = shader_compiler_create(&(ShaderCompilerDesc){.project = project});
    CheckDesc desc = {.compiler = compiler, .paths = {&root, 1, 1}, .variants = SHADER_VARIANTS_EACH, .jobs = 1};
    Findings findings = check_run(test->arena, &desc, test->diagnostics).findings;
    shader_compiler_destroy(compiler);
    project_close(project);
    assert_no_errors(test);
    return findings;
}

static const char *fresh_project(Test *test, const char *changes) {
    file_remove(test_path(test, "project"));
    return sound_project_write(test, "project", changes);
}

// "rule:severity" for each kind of finding, sorted and joined by spaces.
static const char *summarise(Test *test, const Findings *findings) {
    StringArray kinds = {0};
    ARRAY_EACH(finding, &findings->list) {
        const char *kind = text_format(test->arena, "%s:%s", finding->rule->code, severity_name(finding->severity));
        if (text_find(kinds.items, kinds.count, kind) < 0) ARRAY_PUSH(test->arena, &kinds, kind);
    }
    text_sort(kinds.items, kinds.count);
    return text_join(test->arena, kinds.items, kinds.count, " ");
}

// Prints the findings if they are not those expected.
static bool finds(Test *test, const char *root, const char *expected, const char *label) {
    CheckReport report = {.findings = check_folder(test, root)};
    if (text_equal(summarise(test, &report.findings), expected)) return true;
    fprintf(stderr, "%s\nexpected '%s', and found:\n%s\n", label, expected, check_report_text(test->arena, &report));
    return false;
}

TEST(each_bad_example_breaks_its_rule_alone) {
    bool all = true;
    RULE_EACH(group, rule) {
        const char *expected = text_format(test->arena, "%s:%s", (*rule)->code, severity_name((*rule)->severity));
        const char *root = fresh_project(test, (*rule)->bad);
        // A function that is wrong in itself is wrong for its node too.
        if (*group == &FUNCTION_RULES && strstr(summarise(test, (Findings[]){check_folder(test, root)}), "sg_"))
            expected = text_format(test->arena, "%s sg_function_mismatch:error", expected);
        all &= finds(test, root, expected, (*rule)->code);
    }
    assert_true(all);
}

TEST(each_good_example_is_clean) {
    bool all = true;
    RULE_EACH(group, rule) all &= finds(test, fresh_project(test, (*rule)->good), "", (*rule)->code);
    assert_true(all);
}

TEST(each_fix_leaves_its_bad_example_clean) {
    bool all = true;
    RULE_EACH(group, rule) {
        if (!(*rule)->fixable) continue;
        const char *root = fresh_project(test, (*rule)->bad);
        Findings findings = check_folder(test, root);
        size_t count;
        FileEdits edits = findings_fix(test->arena, &findings, &count, test->diagnostics);
        assert_true(edit_apply(test->arena, &edits, test->diagnostics));
        all &= finds(test, root, "", (*rule)->code);
    }
    assert_true(all);
}

#define URP_FILE(name) "#include \"Packages/com.unity.render-pipelines.universal/ShaderLibrary/" name ".hlsl\"\n"
#define NO_DEPTH_PASSES "// As the ShadowCaster pass:\n// As the DepthOnly pass:\n// As the DepthNormals pass:\n"
#define TRANSPARENT \
    "// In the SubShader:\nTags { \"RenderPipeline\" = \"UniversalPipeline\" \"Queue\" = \"Transparent\" }\n"
#define PROGRAM "// In the forward program:\n"
#define FRAGMENT "// In the fragment function:\n"
#define VERTEX "// In the vertex function:\n"
#define FEATURE PROGRAM "#pragma shader_feature_local _FLASH\n"
#define READS_DEPTH PROGRAM URP_FILE("DeclareDepthTexture") FRAGMENT "color *= SampleSceneDepth(input.uv);\n"
#define KERNEL(body)                                                                                      \
    "// File Assets/K.compute:\n#pragma kernel K\nRWStructuredBuffer<uint> _B;\nRWTexture2D<float> _T;\n" \
    "[numthreads(8, 1, 1)] void K(uint3 id : SV_DispatchThreadID) { " body " }\n"

static const struct {
    const char *changes, *expected;
} CASES[] = {
    // Comments, strings and code that is compiled out are not code.
    {FRAGMENT "// clip(fixed4(ComputeScreenPos(0)));\n#if 0\ndiscard;\n#endif\n", ""},
    // Through includes and macros.
    {"// File Assets/Cut.hlsl:\n#define CUT(x) if ((x) < 0.5) discard\n" PROGRAM "#include \"Cut.hlsl\"\n" FRAGMENT
     "CUT(color.a);\n",
     "clip_not_shared:error"},
    {PROGRAM "#pragma shader_feature_local _CUT\n" FRAGMENT "#ifdef _CUT\nclip(color.a - 0.5);\n#endif\n",
     "clip_not_shared:error"},
    {PROGRAM "void Unused(float a) { clip(a); }\n", ""},
    {TRANSPARENT NO_DEPTH_PASSES FRAGMENT "clip(color.a - 0.5);\n", ""},
    {PROGRAM "void Sway(inout float3 p) { p.x = 0; }\n" VERTEX "Sway(positionOS);\n", "displace_not_shared:error"},
    {VERTEX "output.uv = (TransformObjectToWorld(positionOS) - _WorldSpaceCameraPos).xz * _Time.x;\n", ""},

    {NO_DEPTH_PASSES "// After the SubShader:\nFallBack \"Universal Render Pipeline/Lit\"\n", ""},
    {NO_DEPTH_PASSES "// After the SubShader:\nFallBack \"Universal Render Pipeline/Lit\"\n" FRAGMENT
                     "clip(color.a);\n",
     "clip_not_shared:error"},
    {NO_DEPTH_PASSES "// After the SubShader:\nFallBack \"Hidden/Universal Render Pipeline/FallbackError\"\n",
     "no_depthnormals:warning no_depthonly:error no_shadowcaster:warning"},
    {"// As the ShadowCaster pass:\n// After the SubShader:\nFallBack \"Diffuse\"\n", ""},
    {"// As the DepthOnly pass:\n// As the PC level's depth priming:\nm_DepthPrimingMode: 0\n", "no_depthonly:warning"},
    {"// In the SubShader:\nTags { \"RenderType\" = \"Opaque\" }\n", "rp_tag:warning"},
    {"// After the SubShader:\nSubShader { Pass { CGPROGRAM\n#pragma vertex V\n#pragma fragment F\n#include \"UnityCG.cginc\"\nENDCG } }\n",
     ""},
    {NO_DEPTH_PASSES "// As the material's uniforms:\nhalf4 _BaseColor;\nTEXTURE2D(_BlitTexture);\n"
                     "// In the forward pass:\nBlend One One\n" FRAGMENT "color += _BlitTexture.Load(0);\n",
     ""},
    {TRANSPARENT PROGRAM "#pragma multi_compile _ _MAIN_LIGHT_SHADOWS _MAIN_LIGHT_SHADOWS_CASCADE\n" URP_FILE(
         "Lighting") FRAGMENT "color.rgb *= GetMainLight().color;\n",
     ""},
    {PROGRAM
     "#pragma multi_compile _ _FORWARD_PLUS\n// File ProjectSettings/ProjectVersion.txt:\nm_EditorVersion: 6000.0.30f1\n",
     ""},
    {"// In Properties:\n[MainTexture] _MainTex (\"Mask\", 2D) = \"white\" {}\n", ""},

    {READS_DEPTH "// In the PC level's URP asset:\n// In the PC level's renderer:\nm_RendererFeatures: [{fileID: 8}]\n",
     "depth_texture_off:warning"},
    {"// In the PC level's URP asset:\nm_RequireDepthTexture: 0\n", ""},
    {"// In Properties:\n[ToggleOff] _Shine (\"Shine\", Float) = 1\n" PROGRAM
     "#pragma shader_feature_local _SHINE_OFF\n"
     "// In the material:\nm_SavedProperties: {m_Floats: [_Shine: 0]}\n",
     "toggle_keyword_mismatch:warning"},

    {FEATURE "// File Assets/Editor/A.cs:\nm.EnableKeyword(\"_FLASH\");\n", ""},
    {FEATURE
     "// File Assets/A.cs:\n// m.EnableKeyword(\"_FLASH\");\n#if UNITY_EDITOR\nm.EnableKeyword(\"_FLASH\");\n#endif\n",
     ""},
    {FEATURE "// File Assets/A.cs:\nvar flash = new LocalKeyword(m.shader, \"_FLASH\");\nm.SetKeyword(flash, true);\n",
     "runtime_toggle_shader_feature:error"},
    {FEATURE
     "// File Assets/A.cs:\nCoreUtils.SetKeyword(m, Names.Flash, on);\n// File Assets/Names.cs:\nclass Names { public const string Flash = \"_FLASH\"; }\n",
     "runtime_toggle_shader_feature:error"},
    {"// File Assets/A.cs:\npartial class P : ScriptableRenderPass { public override void Execute(ScriptableRenderContext c) {} }\n"
     "// File Assets/B.cs:\npartial class P { public override void RecordRenderGraph(RenderGraph g) {} }\n",
     ""},

    {KERNEL("uint i = id.x * 2; _B[i + 1] = 0;"), "cs_bounds:warning"},
    {KERNEL("_B[id.x % 4] = 0; _T[id.xy] = 0; uint w, h; _T.GetDimensions(w, h);"), ""},
    {KERNEL("uint n, s; _B.GetDimensions(n, s); _B[0] = n;") "// As the platforms:\nm_BuildTargetGraphicsAPIs: []\n",
     "cs_getdimensions:warning"},

    {"// File Assets/Node.hlsl:\n#pragma once\nvoid Node(float3 In, out float3 Out) { Out = In; }\n",
     "cf_suffix:error sg_function_mismatch:error"},
    {"// File Assets/A.hlsl:\n#ifndef G\n#define G\nvoid A_half(out half a) { a = 0; }\n#endif\n"
     "// File Assets/B.hlsl:\n#if !defined(G)\n#define G\nvoid B_half(out half b) { b = 0; }\n#endif\n",
     "cf_guard:error"},
    {"// File Assets/Plain.hlsl:\nfloat _Global;\nfloat Twice(float x) { return 2 * x; }\n", ""},
    {"// File Assets/E.fx:\nfloat4x4 World, View, Projektion;\nfloat4 V(float4 p : POSITION) : SV_Position { return mul(p, Projektion); }\n"
     "float4 P() : COLOR { return 1; }\ntechnique T { pass { VertexShader = compile vs_3_0 V(); PixelShader = compile ps_3_0 P(); } }\n",
     "fx_contract:warning"},
};

TEST(edge_cases) {
    bool all = true;
    for (size_t i = 0; i < COUNT_OF(CASES); i++)
        all &= finds(test, fresh_project(test, CASES[i].changes), CASES[i].expected, CASES[i].changes);
    assert_true(all);
}

TEST(an_error_is_reported_once_with_its_keywords) {
    Findings findings = check_folder(test, fresh_project(test, PROGRAM "#pragma multi_compile _ _A _B _C\n" FRAGMENT
                                                                       "#if _A || _C\ncolor = missing;\n#endif\n"));
    assert_int_equal(findings.list.count, 1);
    assert_contains(findings.list.items[0].message, "(with _A or _C)");
    assert_contains(findings.list.items[0].source_line, "color = missing;");
}

TEST(the_reference_page_is_current) {
    if (!text_equal(test_read(test, test_source_path(test, "docs/rules.md")).data, rules_markdown(test->arena)))
        fail_msg("run: build/celadon explain --markdown > docs/rules.md");
}

TEST_MAIN(TEST_CASE(each_bad_example_breaks_its_rule_alone), TEST_CASE(each_good_example_is_clean),
          TEST_CASE(each_fix_leaves_its_bad_example_clean), TEST_CASE(edge_cases),
          TEST_CASE(an_error_is_reported_once_with_its_keywords), TEST_CASE(the_reference_page_is_current))
