#include "graph/node_cases.h"

#include <stdlib.h>
#include <string.h>

void node_expect(NodeCases *cases, const char *type, const char *node, int output, const double *expected,
                 size_t width) {
    NodeCase added = {type, "", node, output, .width = width};
    memcpy(added.expected, expected, width * sizeof *expected);
    ARRAY_PUSH(cases->sketch.test->arena, &cases->list, added);
}

const char *node_case(NodeCases *cases, const char *type, const char *settings, const char *ports,
                      const double *expected, size_t width) {
    const char *node = sketch_node(&cases->sketch, type, settings, ports);
    const char *texture = strstr(ports, ":Texture2DInput");
    if (texture) sketch_connect(&cases->sketch, cases->ramp, 0, node, texture[-1] - '0');
    node_expect(cases, type, node, (int)strtol(strrchr(ports, '>') + 1, NULL, 10), expected, width);
    cases->list.items[cases->list.count - 1].settings = SETTINGS("%s %s", settings, ports);
    return node;
}
