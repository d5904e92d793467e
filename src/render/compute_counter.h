// Buffers' counters, and when compute work may be recorded.
#pragma once

#include "render/resources.h"

// Where the buffer's counter is, made when first needed. False after a diagnostic.
bool compute_counter(Buffer *buffer, GpuRange *range);
// Whether no frame has begun its passes. If one has, it adds an error that a callback cannot do `action`.
bool compute_check_order(Renderer *renderer, const char *action);
