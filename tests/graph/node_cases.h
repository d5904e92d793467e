// Cases for the nodes: a node with its inputs, and what a formula in C says that it gives in the booth.
#pragma once

#include <math.h>

#include "graph/booth.h"
#include "graph/sketch.h"

typedef struct NodeCase {
    const char *type;
    const char *settings;
    const char *node;
    int output;
    double expected[4];
    size_t width;
} NodeCase;

typedef struct NodeCases {
    Sketch sketch;
    ARRAY(NodeCase) list;
    const char *ramp; // A Property node for an 8 by 8 texture, whose red is U and green V. Blue is 0.25 and alpha 0.5.
} NodeCases;

// The last port is the output to read. A Texture2DInput port gets the ramp. Returns the node's id.
#define CASE(type, settings, ports, ...)                                          \
    node_case(cases, type "Node", settings, ports, (const double[]){__VA_ARGS__}, \
              COUNT_OF(((const double[]){__VA_ARGS__})))
const char *node_case(NodeCases *cases, const char *type, const char *settings, const char *ports,
                      const double *expected, size_t width);
// For a case of several nodes: `type` is the one on trial.
void node_expect(NodeCases *cases, const char *type, const char *node, int output, const double *expected,
                 size_t width);
#define EXPECT(type, node, output, ...) \
    node_expect(cases, type, node, output, (const double[]){__VA_ARGS__}, COUNT_OF(((const double[]){__VA_ARGS__})))
#define SETTINGS(...) text_format(cases->sketch.test->arena, __VA_ARGS__)

void math_cases(NodeCases *cases);
void input_cases(NodeCases *cases);
void surface_cases(NodeCases *cases);

static inline double linear_of(double srgb) {
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}
static inline double srgb_of(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}
static inline double fraction(double x) { return x - floor(x); }
static inline double mix(double a, double b, double t) { return a + (b - a) * t; }
static inline double unit_range(double x) { return fmin(fmax(x, 0), 1); }
