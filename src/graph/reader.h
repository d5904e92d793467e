// What the readers of the two file formats share.
#pragma once

#include "base/json.h"
#include "graph/graph.h"

typedef struct Reader {
    Arena *arena;
    Diagnostics *diagnostics;
    Graph *graph;
    Map nodes;              // By id.
    Map inputs;             // By the id under which nodes refer to them.
    const char *counted_to; // Lines are counted once, as reading moves forward.
    int line;
} Reader;

// One serialised C# object.
typedef struct StoredObject {
    json_t *json;
    const char *id;
    const char *class_name; // Without its namespace.
    Slice stored;
    Place place;
} StoredObject;

typedef struct StoredEnd {
    const char *node;
    int port;
} StoredEnd;

// `first` is the file's first JSON value, and `size` its length in `text`.
bool read_current_format(Reader *reader, Slice text, json_t *first, size_t size);
bool read_old_format(Reader *reader, Slice text, json_t *root);

// The JSON value at the start of `text`, which lies in the graph's file, and its length. NULL after an error.
json_t *reader_next_value(Reader *reader, Slice text, size_t *size);
// The line of a byte at or after the one last asked about.
Place reader_place(Reader *reader, const char *byte);
const char *reader_class_name(Reader *reader, const char *full_name);
// A member's text, or "".
const char *reader_text(const json_t *object, const char *key);
void reader_add_fields(Reader *reader, GraphFields *fields, json_t *object);

void reader_add_input(Reader *reader, const StoredObject *object);
GraphNode *reader_add_node(Reader *reader, const StoredObject *object);
bool reader_add_port(Reader *reader, GraphNode *node, const StoredObject *object);
void reader_connect(Reader *reader, StoredEnd output, StoredEnd input);
// Completes a target whose pipeline, material and fields are set, and adds it to the graph.
void reader_add_target(Reader *reader, GraphTarget *target);

// The GUID in an asset reference, which Unity stores as JSON within a string. NULL if it names no asset.
const char *graph_reference_guid(Arena *arena, const char *reference);
