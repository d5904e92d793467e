// A Unity 6.3 project laid out as Unity saves one, for the tests that edit it.
//
// The quality levels Mobile and PC have a URP asset and a renderer each, and Ultra shares PC's. Only PC has a depth
// texture and the feature Outline. Water.shader reads scene depth, and Water.mat uses it.
#pragma once

#include "support/test.h"

#define GAME_MATERIAL_GUID "3a703a703a703a703a703a703a703a70"
#define GAME_TEXTURE_GUID "7e877e877e877e877e877e877e877e87"

// Writes the project as the folder "Game". With `as_windows`, its assets have a byte-order mark and CRLF line ends.
void game_write(Test *test, bool as_windows);
// A file of the project, by its path from the root.
const char *game_read(Test *test, const char *name);
// Replaces the first `from` in a file of the project.
void game_change(Test *test, const char *name, const char *from, const char *to);
// Every file that an edit could change, as one text.
const char *game_snapshot(Test *test);
