# Each unit/**/NAME_test.c is one cmocka program, linked to the library's insides and to support/.
find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(tenon_test_support STATIC ${support_sources})
target_include_directories(tenon_test_support PUBLIC ${PROJECT_SOURCE_DIR}/src
                           ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tenon_test_support PUBLIC tenon_static PkgConfig::CMOCKA m)

add_subdirectory(stand_in)

file(GLOB_RECURSE unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE tenon_test_support)
  if(name MATCHES "^vision_")
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/vision)
    target_link_libraries(${name} PRIVATE tenon_vision_static)
  endif()
  if(name MATCHES "^stand_in_")
    target_link_libraries(${name} PRIVATE tenon_stand_in)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
target_link_options(vision_run_gpu_test PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
target_link_options(stand_in_failure_test PRIVATE LINKER:--wrap=tn_seconds)

if(TENON_TOOLS AND TENON_IMAGES)
  add_subdirectory(fuzz)
endif()
