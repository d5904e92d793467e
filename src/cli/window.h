// A desktop window, through GLFW, which is loaded on demand.
#pragma once

#include <celadon/celadon.h>

#include "base/diagnostic.h"

typedef struct Window Window;

// What happened since the last wait. Valid until the next.
typedef struct WindowEvents {
    bool closed;
    bool exposed;         // It must be drawn again.
    int width, height;    // In pixels. Zero while it is minimised.
    const char *typed;    // ASCII alone.
    cel_vec2 turn, slide; // Drags with the first button, and with another or with Shift, as a share of the height.
    float wheel;          // In notches, away from the user.
} WindowEvents;

// It stays hidden until window_show. NULL, with a DIAGNOSTIC_FATAL, if there is no display.
Window *window_open(Diagnostics *diagnostics);
// After the renderer that draws to it.
void window_close(Window *window);
cel_window_desc window_surface(Window *window);
void window_show(Window *window, int width, int height);
void window_set_title(Window *window, const char *title);
// Returns at the first event, or after this long.
WindowEvents window_wait(Window *window, double seconds);
