// The library version that URP 17 reports.
#ifndef CELADON_VERSION_INCLUDED
#define CELADON_VERSION_INCLUDED

#define SHADER_LIBRARY_VERSION_MAJOR 13
#define SHADER_LIBRARY_VERSION_MINOR 1

#define CELADON_VERSION_BEYOND(major, minor) ((SHADER_LIBRARY_VERSION_MAJOR - (major)) * 100 + SHADER_LIBRARY_VERSION_MINOR - (minor))
#define VERSION_GREATER_EQUAL(major, minor) (CELADON_VERSION_BEYOND(major, minor) >= 0)
#define VERSION_LOWER(major, minor) (CELADON_VERSION_BEYOND(major, minor) < 0)
#define VERSION_EQUAL(major, minor) (CELADON_VERSION_BEYOND(major, minor) == 0)

#endif
