# The comparison with Filament, where that is installed. It is built only when asked for by name.
find_library(FILAMENT_LIBRARY filament)
find_path(FILAMENT_INCLUDE filament/Engine.h PATH_SUFFIXES filament-1.9)
find_program(MATC matc)
if(FILAMENT_LIBRARY AND FILAMENT_INCLUDE AND MATC)
  add_custom_command(OUTPUT surface.filamat COMMAND "${MATC}" --api opengl --platform desktop -o surface.filamat
                     "${CMAKE_CURRENT_SOURCE_DIR}/surface.mat" DEPENDS surface.mat VERBATIM)
  add_executable(bench_filament EXCLUDE_FROM_ALL main.c peer.cpp surface.filamat)
  target_include_directories(bench_filament SYSTEM PRIVATE "${FILAMENT_INCLUDE}")
  target_link_libraries(bench_filament PRIVATE celadon_internal filament filament_backend filament_geometry filament_utils)
  set_target_properties(bench_filament PROPERTIES OUTPUT_NAME filament)
endif()
