// What the engine itself reports.
#include "check/rule.h"

const Rule RULE_COMPILE_ERROR = {
    .code = "compile_error",
    .severity = DIAGNOSTIC_ERROR,
    .trigger = "a variant does not compile; the default variant and each keyword on its own are tried",
    .reason =
        "the editor compiles only the variants that it draws, so this may first show in a build, or as a pink object",
    .fix = "mend the code for the keywords that the message names",
    .bad = "// In the forward program:\n"
           "#pragma shader_feature_local _TINTED\n"
           "// In the fragment function:\n"
           "#if defined(_TINTED)\n"
           "color *= _BaseColour;\n"
           "#endif\n",
    .good = "// In the forward program:\n"
            "#pragma shader_feature_local _TINTED\n"
            "// In the fragment function:\n"
            "#if defined(_TINTED)\n"
            "color *= _BaseColor;\n"
            "#endif\n",
};

const Rule RULE_NOT_URP = {
    .code = "not_urp",
    .severity = DIAGNOSTIC_INFO,
    .trigger = "a shader has no URP tag and includes no URP file, or a graph has no URP target that Celadon builds",
    .reason = "the rules are about URP, and shaders for text, UI or another pipeline would only draw false alarms",
    .fix = "nothing, unless it is meant for URP: then tag its SubShader",
    .bad = "// File Assets/Text.shader:\n"
           "Shader \"Text\" { SubShader { Pass { } } }\n",
    .good = "// In the SubShader:\n"
            "Tags { \"RenderPipeline\" = \"UniversalPipeline\" }\n",
};

const Rule RULE_NOT_CHECKED = {
    .code = "not_checked",
    .severity = DIAGNOSTIC_INFO,
    .trigger =
        "a shader needs what Celadon does not have: a package that is not on disk, one of the editor's own include files, more of URP than the built-in library has, or an unknown graph node",
    .reason = "it may well compile in Unity, but here its code could not be judged",
    .fix = "for a package, open the project in Unity once, or name a folder that holds it with --packages",
    .bad = "// In the forward program:\n"
           "#include \"Packages/com.example.noise/Noise.hlsl\"\n",
    .good = "// In the forward program:\n"
            "#include \"Packages/com.unity.render-pipelines.core/ShaderLibrary/Color.hlsl\"\n",
};

const RuleGroup GENERAL_RULES = {"General", 0,
                                 (const Rule *const[]){&RULE_COMPILE_ERROR, &RULE_NOT_URP, &RULE_NOT_CHECKED, NULL}};
