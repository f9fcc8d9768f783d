# Builds each example against an installed Tenon, or against one in the same project.
cmake_minimum_required(VERSION 3.20)
project(tenon_examples C)

if(NOT TARGET tenon::tenon)
  find_package(tenon 1.0 REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source ${sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE tenon::tenon)
endforeach()
target_link_libraries(yolov5 PRIVATE tenon::tenon_vision)
