// Text as editors on Windows save it.
#pragma once

#include "support/test.h"

// With a byte-order mark and CRLF line ends.
const char *test_as_windows(Test *test, const char *text);
