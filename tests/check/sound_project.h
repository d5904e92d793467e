// A small Unity project with no faults, which tests change a part at a time.
#pragma once

#include "support/test.h"

// Writes the project in the test's folder, and returns its root. `changes` has the form of a rule's examples: parts
// under lines such as "// In the fragment function:", and whole files under "// File Assets/A.cs:".
const char *sound_project_write(Test *test, const char *folder, const char *changes);
