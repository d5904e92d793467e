// Large inputs from small patterns.
#pragma once

#include <string.h>

#include "base/text.h"

// Parts of the patterns: a compute shader, a pass, a glTF file with three accessors of zeros, and a Shader Graph whose
// node "b" is the base colour.
#define KERNEL(declarations, statements)                            \
    "#pragma kernel K\nRWStructuredBuffer<float> o;\n" declarations \
    "\n[numthreads(1, 1, 1)] void K() { float x = o[0];\n" statements "\no[0] = x; }\n"
#define PASS(lines)                                                    \
    "Pass { HLSLPROGRAM\n#pragma vertex V\n#pragma fragment F\n" lines \
    "\nfloat4 V() : SV_Position { return 0; } float4 F() : SV_Target { return 1; }\nENDHLSL }\n"
#define SHADER(properties, passes) "Shader \"A\" { Properties { " properties " } SubShader { " passes " } }"
// Single quotes stand for double ones, in JSON.
#define GLTF(vertices, members)                                                                                    \
    "{'asset': {'version': '2.0'}, 'accessors': [{'count': " vertices ", 'type': 'VEC3', 'componentType': 5126},"  \
    "{'count': 1, 'type': 'SCALAR', 'componentType': 5126}, {'count': 1, 'type': 'VEC3', 'componentType': 5126}]," \
    "'meshes': [{'primitives': [{'attributes': {'POSITION': 0}}]}]," members "}"
#define GRAPH(nodes, edges, objects)                                                                          \
    "{'m_Type': 'UnityEditor.ShaderGraph.GraphData', 'm_ObjectId': 'g', 'm_Nodes': [" nodes "{'m_Id': 'b'}]," \
    "'m_Edges': [" edges "], 'm_ActiveTargets': [{'m_Id': 't'}]}\n\n"                                         \
    "{'m_Type': 'UniversalTarget', 'm_ObjectId': 't', 'm_ActiveSubTarget': {'m_Id': 'u'}}\n\n"                \
    "{'m_Type': 'UniversalUnlitSubTarget', 'm_ObjectId': 'u'}\n\n"                                            \
    "{'m_Type': 'BlockNode', 'm_ObjectId': 'b', 'm_Slots': [{'m_Id': 'i'}],"                                  \
    "'m_SerializedDescriptor': 'SurfaceDescription.BaseColor'}\n\n" SLOT("i", "0", "0", "In") objects
#define SLOT(name, id, direction, label)                                                                   \
    "{'m_Type': 'Vector1MaterialSlot', 'm_ObjectId': '" name "', 'm_Id': " id ", 'm_SlotType': " direction \
    ", 'm_ShaderOutputName': '" label "'}\n\n"
#define EDGE(from, to)                                                                                          \
    "{'m_OutputSlot': {'m_Node': {'m_Id': '" from "'}, 'm_SlotId': 1}, 'm_InputSlot': {'m_Node': {'m_Id': '" to \
    "'}, 'm_SlotId': 0}}"
#define SINE(name)                                                                                         \
    "{'m_Type': 'SineNode', 'm_ObjectId': '" name "', 'm_Slots': [{'m_Id': 'i" name "'}, {'m_Id': 'o" name \
    "'}]}\n\n" SLOT("i" name, "0", "0", "In") SLOT("o" name, "1", "1", "Out")

static inline void repeat_add(TextBuilder *out, const char *from, const char *to, size_t index, size_t count) {
    for (; from < to; from++) {
        if (*from == '$' || *from == '@' || *from == '^')
            builder_format(out, "%zu", *from == '^' ? count : index + (*from == '@'));
        else builder_add_size(out, *from == '\'' ? "\"" : from, 1);
    }
}

// The pattern with each part between backticks written `count` times. `$` is the index, `@` the next one, and `^` the
// count.
static inline Slice repeat_pattern(Arena *arena, const char *pattern, size_t count) {
    TextBuilder out = {.arena = arena};
    for (bool repeats = false; *pattern; repeats = !repeats) {
        const char *end = pattern + strcspn(pattern, "`");
        for (size_t i = 0; i < (repeats ? count : 1); i++) repeat_add(&out, pattern, end, i, count);
        pattern = end + (*end != '\0');
    }
    return (Slice){out.items, out.count};
}
