# A program gets the stand-in by linking to it, or with its folder on LD_LIBRARY_PATH.
add_library(tenon_stand_in SHARED state.c device.c launch.c nvrtc.c)
target_include_directories(tenon_stand_in PUBLIC ${PROJECT_SOURCE_DIR}/tests
                           PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_compile_options(tenon_stand_in PRIVATE -Wno-unused-parameter)
target_link_libraries(tenon_stand_in PRIVATE Threads::Threads)
set_target_properties(tenon_stand_in PROPERTIES OUTPUT_NAME cuda SOVERSION 1
                      C_VISIBILITY_PRESET default
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/stand-in)
