// The function that a Custom Function node calls.
#pragma once

#include "graph/graph.h"

typedef ARRAY(const GraphPort *) GraphPortArray;

// The node's ports in the order of the function's parameters: inputs, then outputs.
GraphPortArray custom_function_parameters(Arena *arena, const GraphNode *node);
// Whether the port passes a plain Texture2D or SamplerState, and not Unity's struct around one.
bool custom_function_is_bare(const GraphPort *port);
const char *custom_function_type(const GraphPort *port, bool half);
// "float2 UV, out float3 Color".
const char *custom_function_signature(Arena *arena, const GraphNode *node, bool half);
