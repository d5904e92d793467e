// What checking one file gives: its findings, and the facts that the project's rules need. It is what the cache holds.
#pragma once

#include "base/hash.h"
#include "check/finding.h"
#include "shader/shader.h"
#include "unity/settings.h"

// A keyword as one shader declares it.
typedef struct KeywordFact {
    const char *name;
    ShaderKeywordKind kind;
    bool local;
} KeywordFact;

// The inspector enables `keyword` exactly when `property` has `value`.
typedef struct ToggleFact {
    const char *property;
    float value;
    const char *keyword;
    bool is_enum; // Otherwise any value but zero counts as one.
} ToggleFact;

// A Custom Function node's use of a file.
typedef struct FunctionFact {
    const char *path;
    const char *name;
    Place node;
} FunctionFact;

// A camera texture that a shader reads.
typedef struct CameraFact {
    UnityInput input;
    const char *keyword; // That it takes, or "" if the default variant reads it.
} CameraFact;

typedef struct FileResult {
    const char *path;
    Findings findings;
    Diagnostics refusals;   // Why the file could not be checked. Such a result is not cached.
    StringArray inputs;     // The other files that it depends on.
    Digest stamp;           // Of those.
    bool has_missing_input; // It depends on a file that was not found, and so is not cached.
    ARRAY(KeywordFact) keywords;
    ARRAY(ToggleFact) toggles;
    ARRAY(FunctionFact) functions;
    ARRAY(CameraFact) camera_reads;
    bool draws_objects; // As opposed to a full-screen or other utility shader.
} FileResult;

// Adds to `result`, in its findings' arena. False on a miss.
bool result_load(FileResult *result, const char *cache_folder, Digest key);
void result_store(const FileResult *result, const char *cache_folder, Digest key);
