# Each NAME_fuzz.c is one libFuzzer program; `make fuzz` builds, seeds and runs them. They may call
# the insides of both libraries and of the `tenon` program.
add_library(tenon_fuzz_support STATIC fuzz.c model.c)
target_include_directories(tenon_fuzz_support PUBLIC ${PROJECT_SOURCE_DIR}/src
                           ${PROJECT_SOURCE_DIR}/vision)
target_link_libraries(tenon_fuzz_support PUBLIC tenon_cli_parts tenon_images tenon_vision_static)

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
if(NOT TENON_SERVER)
  list(FILTER targets EXCLUDE REGEX "/server_[^/]*$")
endif()
add_custom_target(fuzzers)
foreach(source ${targets})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  add_dependencies(fuzzers ${name})
  if(name MATCHES "^server_")
    target_link_libraries(${name} PRIVATE tenon_server)
  endif()
  target_link_libraries(${name} PRIVATE tenon_fuzz_support)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
  if(TENON_FUZZ)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
  else() # they still compile, and can replay a finding under any compiler or debugger
    target_sources(${name} PRIVATE replay.c)
  endif()
endforeach()

target_link_libraries(plan_fuzz PRIVATE tenon_stand_in)
target_link_options(starved_model_fuzz PRIVATE
                    LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=posix_memalign)
