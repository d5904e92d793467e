// Silencing rules, and changing their severity: by a config file, and by comments.
#pragma once

#include "check/finding.h"

#define CHECK_CONFIG_NAME "celadon.yaml"

typedef struct RuleSetting {
    const Rule *rule;    // NULL for all.
    const char *pattern; // Of paths from the config's folder. NULL for all.
    bool off;
    Severity severity; // Unless it is off.
} RuleSetting;

// The zero value changes nothing. A later setting overrides an earlier one.
typedef struct CheckConfig {
    const char *folder;
    ARRAY(RuleSetting) settings;
} CheckConfig;

// The nearest config file at or above a path, or NULL.
const char *config_find(Arena *arena, const char *path);
// Adds the file's settings. False, with a DIAGNOSTIC_FATAL, at any key or rule that is unknown.
bool config_read(Arena *arena, const char *path, CheckConfig *config, Diagnostics *diagnostics);
// Whether every rule is off for a file.
bool config_excludes(Arena *arena, const CheckConfig *config, const char *path);
// Drops the silenced findings, and returns their number. The others get their severity and their source line.
size_t config_apply(const CheckConfig *config, Findings *findings);
