# Each C file here is a program that uses only the public API.
file(GLOB examples CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS examples)
  get_filename_component(name "${source}" NAME_WE)
  add_executable(example_${name} "${source}")
  target_link_libraries(example_${name} PRIVATE celadon m)
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()
