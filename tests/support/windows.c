#include "support/windows.h"

const char *test_as_windows(Test *test, const char *text) {
    TextBuilder out = {.arena = test->arena};
    builder_add(&out, "\xEF\xBB\xBF");
    for (const char *c = text; *c; c++) builder_format(&out, "%s%c", *c == '\n' ? "\r" : "", *c);
    return builder_text(&out);
}
