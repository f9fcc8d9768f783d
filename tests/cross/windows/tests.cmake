# What the unit tests need on Windows, and the tests that run only there.
set(here ${CMAKE_CURRENT_LIST_DIR})
target_sources(tenon_test_support PRIVATE ${here}/posix.c)
target_include_directories(tenon_test_support PUBLIC ${here}/include)
target_compile_options(tenon_test_support PUBLIC "SHELL:-include posix.h")

file(GLOB windows_tests CONFIGURE_DEPENDS ${here}/*_test.c)
list(FILTER unit_tests EXCLUDE REGEX /stand_in_[^/]*$) # that driver is a library for Linux
list(APPEND unit_tests ${windows_tests})

# A program finds a DLL that lies beside it.
file(COPY ${CMOCKA_LIBRARY_DIRS}/../bin/cmocka.dll DESTINATION ${PROJECT_BINARY_DIR}/tests)

# LLD wraps an imported function even for the wrapper's own call, so that takes another of its names.
set_source_files_properties(unit/vision/vision_run_gpu_test.c PROPERTIES COMPILE_DEFINITIONS
  "__real_malloc=_malloc_base;__real_calloc=_calloc_base;__real_realloc=_realloc_base")
