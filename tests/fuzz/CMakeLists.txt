# Each NAME_fuzz.c is one libFuzzer program; `make fuzz` builds, seeds and runs them.
file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
add_custom_target(fuzzers)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source} fuzz.c)
  add_dependencies(fuzzers ${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tools)
  target_link_libraries(${name} PRIVATE tenon_static m)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
  if(TENON_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else() # they still compile, and can replay a finding under any compiler or debugger
    target_sources(${name} PRIVATE replay.c)
  endif()
endforeach()

set(npy_sources error.c files.c interrupt.c memory.c npy.c shape.c tensor.c
                system/posix/filesystem.c system/posix/process.c)
list(TRANSFORM npy_sources PREPEND ${PROJECT_SOURCE_DIR}/tools/cli/)
target_sources(npy_fuzz PRIVATE ${npy_sources})
target_compile_options(npy_fuzz PRIVATE "SHELL:-iquote \"${PROJECT_SOURCE_DIR}/tools/cli\"")
target_link_libraries(image_fuzz PRIVATE tenon_images tenon_static)
