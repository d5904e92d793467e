// The steps that edits are made of. Each returns false, or NULL, after a DIAGNOSTIC_FATAL.
#pragma once

#include "unity/edit/editor.h"

typedef ARRAY(const UnityPipeline *) UnityPipelines;
typedef ARRAY(const UnityRenderer *) UnityRenderers;

// The assets that the editor's `quality` and `renderer` choose. Never empty on success.
bool editor_pipelines(Editor *editor, UnityPipelines *pipelines);
bool editor_renderers(Editor *editor, UnityRenderers *renderers);

EditedFile *editor_open(Editor *editor, const UnityFile *file);
// The id of the object that has these fields, which outlasts edits.
int64_t editor_object_id(const UnityFile *file, const YamlNode *fields);
// A field that must be there, by its dotted path in an object.
const YamlNode *editor_field(Editor *editor, const EditedFile *file, int64_t object, const char *path);

// Line ends in `text` become the file's own, here and below.
bool editor_splice(Editor *editor, EditedFile *file, size_t start, size_t end, const char *text);
// Gives a map's entry another value, which is YAML. One that starts with a line end is a block.
bool editor_replace(Editor *editor, EditedFile *file, const YamlNode *node, const char *yaml);
bool editor_set(Editor *editor, EditedFile *file, int64_t object, const char *path, const char *yaml);
// `yaml` is the item without its dash. Its further lines are indented as if it began a line.
bool editor_insert_item(Editor *editor, EditedFile *file, const YamlNode *list, size_t index, const char *yaml);
bool editor_remove_item(Editor *editor, EditedFile *file, const YamlNode *list, size_t index);

// A user's text as a YAML scalar, quoted only if it must be.
const char *editor_scalar(Arena *arena, const char *text);
// "{fileID: ..., guid: ..., type: ...}" for a file, by its path from here or from the project; "none" for no asset.
const char *editor_reference(Editor *editor, const char *path, int file_id, int type);
// The file that the user means by a path from here or from the project's root.
const char *editor_path(const Editor *editor, const char *path);
// Refuses a keyword that is not an identifier.
bool editor_check_keyword(Editor *editor, const char *keyword);
