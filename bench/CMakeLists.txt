# Each C file here is a benchmark program.
file(GLOB benchmarks CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS benchmarks)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(bench_${name} "${source}")
  target_link_libraries(bench_${name} PRIVATE celadon_objects)
  set_target_properties(bench_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
add_subdirectory(filament)
