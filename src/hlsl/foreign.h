// Words that come from other languages, later versions of HLSL or other render pipelines.
#pragma once

// What to do about a name that meant something where its author learnt it, or NULL for any other name.
const char *foreign_word_advice(const char *word);
