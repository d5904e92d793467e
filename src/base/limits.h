// How large an input may be. Past a limit, Celadon refuses with DIAGNOSTIC_FATAL and the code "limit".
#pragma once

enum {
    // Files
    LIMIT_FILE_BYTES = 1 << 30,
    LIMIT_TEXT_FILE_BYTES = 256 << 20,
    LIMIT_YAML_DEPTH = 128,

    // Shader source

    // Shader variants

    // Shader graphs

    // Models and images
    LIMIT_IMAGE_SIDE = 16384,

    // Frames

    // Sprite sheets

    // Caches
    LIMIT_CACHE_BYTES = 256 << 20,
};
