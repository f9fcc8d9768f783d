add_library(stand_in_bridge MODULE stand_in.c)
target_link_libraries(stand_in_bridge PRIVATE tenon)
set_target_properties(stand_in_bridge PROPERTIES PREFIX "" OUTPUT_NAME bridge
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/stand-in)
add_dependencies(stand_in_bridge_test stand_in_bridge)
target_compile_definitions(stand_in_bridge_test PRIVATE BRIDGE="$<TARGET_FILE:stand_in_bridge>")
