# libtenon, shared and static, from one set of objects.
if(WIN32)
  add_compile_definitions(TN_BUILDING_SHARED)
endif()
file(GLOB_RECURSE sources CONFIGURE_DEPENDS network/*.c ir/*.c lower/*.c rewrite/*.c engine/*.c)
file(GLOB base_sources CONFIGURE_DEPENDS base/*.c base/${system}/*.c)
file(GLOB backend_sources CONFIGURE_DEPENDS backend/*.c)
add_library(tenon_objects OBJECT ${base_sources} ${sources} ${backend_sources})
target_include_directories(tenon_objects PUBLIC ${PROJECT_SOURCE_DIR}/include
                           ${CMAKE_CURRENT_SOURCE_DIR})

add_subdirectory(backend/cuda)

find_path(TENON_NVTX_INCLUDE_DIR nvtx3/nvToolsExt.h HINTS ENV CUDA_HOME ENV CUDA_PATH
          PATHS /usr/local/cuda PATH_SUFFIXES include DOC "Where NVTX is, for ranges in Nsight")
if(TENON_NVTX_INCLUDE_DIR)
  set_source_files_properties(engine/nvtx.c PROPERTIES COMPILE_DEFINITIONS TN_HAS_NVTX
                              COMPILE_OPTIONS -isystem${TENON_NVTX_INCLUDE_DIR})
endif()

add_library(tenon SHARED $<TARGET_OBJECTS:tenon_objects>)
add_library(tenon_static STATIC $<TARGET_OBJECTS:tenon_objects>)
set_target_properties(tenon PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(tenon_static PROPERTIES OUTPUT_NAME tenon)
target_compile_definitions(tenon_static INTERFACE $<$<PLATFORM_ID:Windows>:TN_STATIC>)
foreach(library tenon tenon_static)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${library} PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
endforeach()
add_subdirectory(backend/cpu)
