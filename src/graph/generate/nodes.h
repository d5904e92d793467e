// What each kind of node computes, as HLSL templates.
//
//   $3            the node's port with that id, as the port's type; an output may use the node's other outputs
//   $s            the row's shared value
//   $T            the type of the node's dynamic vector ports
//   @positionWS   one of the stage's inputs (stage.c)
//   {m_Value.x}   a number that the node stores; {m_Value=1} gives it a default other than zero
//   {m_Mode|a|b}  the alternative that the stored number picks; {width|a|b|c|d} goes by the dynamic ports' width
//
// Functions named Graph_* are in shaders/graph/functions.hlsl.
#pragma once

#include "graph/graph.h"

// For the Screen Position node, and for ports that default to it.
#define GRAPH_SCREEN_POSITION                                                                         \
    "{m_ScreenSpaceType|float4(@screenUV, 0, 0)|@screenPosition|float4(@screenUV * 2.0 - 1.0, 0, 0)|" \
    "float4(frac((@screenUV * 2.0 - 1.0) * float2(_ScreenParams.x / _ScreenParams.y, 1)), 0, 0)|"     \
    "float4(float2(@screenUV.x, 1.0 - @screenUV.y) * _ScaledScreenParams.xy, 0, 0)}"
// One of the stage's vectors, in the space that a node or port asks for.
#define GRAPH_IN_SPACE(name) "{m_Space=2|@" name "OS|@" name "VS|@" name "WS|@" name "TS|@" name "WS}"

enum { NODE_ROW_PORTS = 13 };

// A material property that a node brings with it.
typedef struct NodeUniform {
    const char *name;
    GraphType type;
    float value[4];
} NodeUniform;

typedef struct NodeRow {
    const char *type;
    const char *value;                   // Of a node with one output.
    const char *outputs[NODE_ROW_PORTS]; // Of a node with several, by port id.
    const char *shared;                  // A float4, computed once for all the outputs.
    const char *absent[NODE_ROW_PORTS];  // Values for input ports that older files lack.
    NodeUniform uniform;
} NodeRow;

typedef struct NodeFamily {
    const NodeRow *rows;
    size_t count;
} NodeFamily;

extern const NodeFamily MATH_NODES, INPUT_NODES, SURFACE_NODES;

// NULL for an unknown node, and for those that have code of their own (special.c).
const NodeRow *node_row(const char *type);
