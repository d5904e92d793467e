# `cmake --build build --target frog` writes the example character again.
file(GLOB frog_sources CONFIGURE_DEPENDS frog/*.c)
add_executable(frog_maker ${frog_sources})
target_link_libraries(frog_maker PRIVATE celadon_internal)
add_custom_target(frog COMMAND frog_maker "${PROJECT_SOURCE_DIR}/examples/models/frog.glb" VERBATIM)
