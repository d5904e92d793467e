#include "hlsl/foreign.h"

#include <string.h>

#include "base/text.h"

// Each list has a space round every word, and a word that ends in '*' is a prefix.
static const struct {
    const char *words, *advice;
} ADVICE[] = {
    {" WaveActive* WavePrefix* WaveReadLane* WaveGetLane* WaveIsFirstLane QuadRead* TraceRay RayQuery ConstantBuffer template enum using select and or float16_t* int16_t* uint16_t* ",
     "it needs Shader Model 6 and DXC, and Celadon compiles Shader Model 5"},
    {" interface printf errorf abort noise Process2DQuadTess* ProcessQuadTess* ProcessTriTess* ProcessIsolineTess* "
     "CheckAccessFullyMapped ",
     "it is in Microsoft's reference, and Celadon does not support it"},
    {" fixed fixed2* fixed3* fixed4* ", "that is the Built-in Render Pipeline's type: in URP, write half"},
    {" sampler2D_float sampler2D_half ", "that is the Built-in Render Pipeline's type: in URP, write sampler2D"},
    {" vec2 vec3 vec4 mat2 mat3 mat4 ", "that is GLSL: in HLSL, vec3 is float3 and mat3 is float3x3"},
    {" mix ", "that is GLSL: in HLSL, write lerp"},
    {" mod ", "that is GLSL: write x - y * floor(x / y), since fmod keeps the sign of x"},
    {" dFdx dFdy ", "that is GLSL: in HLSL, write ddx or ddy"},
    {" inversesqrt ", "that is GLSL: in HLSL, write rsqrt"},
};

static bool lists(const char *words, const char *word) {
    for (const char *at = words + 1; *at; at += strcspn(at, " ") + 1) {
        size_t size = strcspn(at, " *");
        if (strncmp(word, at, size) == 0 && (at[size] == '*' || !word[size])) return true;
    }
    return false;
}

const char *foreign_word_advice(const char *word) {
    for (size_t i = 0; i < COUNT_OF(ADVICE); i++) {
        if (lists(ADVICE[i].words, word)) return ADVICE[i].advice;
    }
    return NULL;
}
