# libtenon_tensorrt, against your own SDK:
#   cmake -S bridges/tensorrt -B build-bridge -DTENSORRT_ROOT=/opt/TensorRT && cmake --build build-bridge
cmake_minimum_required(VERSION 3.20)
project(tenon_tensorrt LANGUAGES CXX)

set(TENSORRT_ROOT "" CACHE PATH "The SDK's folder, unless it is installed in the system's")
find_package(CUDAToolkit REQUIRED)
find_path(TENSORRT_INCLUDE_DIR NvInfer.h HINTS ${TENSORRT_ROOT} PATH_SUFFIXES include REQUIRED)

add_library(tenon_tensorrt MODULE tenon_tensorrt.cpp)
target_compile_features(tenon_tensorrt PRIVATE cxx_std_17)
set_target_properties(tenon_tensorrt PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_include_directories(tenon_tensorrt PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/../../include)
target_include_directories(tenon_tensorrt SYSTEM PRIVATE ${TENSORRT_INCLUDE_DIR}
                           ${CUDAToolkit_INCLUDE_DIRS})

# On Windows, the libraries of 10 and later carry their major version in their names.
foreach(part nvinfer nvinfer_plugin nvonnxparser)
  find_library(TENSORRT_${part} NAMES ${part} ${part}_11 ${part}_10 HINTS ${TENSORRT_ROOT}
               PATH_SUFFIXES lib REQUIRED)
  target_link_libraries(tenon_tensorrt PRIVATE ${TENSORRT_${part}})
endforeach()
