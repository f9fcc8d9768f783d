# libtenon_vision, shared and static. It sees only libtenon's public headers.
if(WIN32)
  add_compile_definitions(TN_BUILDING_SHARED)
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)

set(kernel_files portable/portable.h portable/pixels.h portable/rows.h run/kernels.cu)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/kernel_source.c)
add_custom_command(
  OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} "-DFILES=${kernel_files}" -DOUTPUT=${embedded} -P embed.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS ${kernel_files} embed.cmake
  COMMENT "Embedding the vision kernels"
  VERBATIM)

add_library(tenon_vision_objects OBJECT ${sources} ${embedded})
target_include_directories(tenon_vision_objects PRIVATE ${PROJECT_SOURCE_DIR}/include
                           ${CMAKE_CURRENT_SOURCE_DIR})
if(NOT TENON_SANITIZE)
  target_compile_options(tenon_vision_objects PRIVATE -O3) # vectorises the loops over pixels
endif()

add_library(tenon_vision SHARED $<TARGET_OBJECTS:tenon_vision_objects>)
add_library(tenon_vision_static STATIC $<TARGET_OBJECTS:tenon_vision_objects>)
set_target_properties(tenon_vision PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(tenon_vision_static PROPERTIES OUTPUT_NAME tenon_vision)
target_link_libraries(tenon_vision PUBLIC tenon PRIVATE m)
target_link_libraries(tenon_vision_static PUBLIC tenon_static PRIVATE m)
