# How everything is built for Windows 10 and later.
if(NOT MINGW OR NOT CMAKE_C_COMPILER_ID STREQUAL Clang)
  # MSVC lacks the vector extensions. GCC does not align the stack for the AVX values that it spills.
  message(FATAL_ERROR "Windows builds need Clang with MinGW-w64; see docs/installing.md")
endif()

add_compile_definitions(WIN32_LEAN_AND_MEAN NOMINMAX _POSIX_THREAD_SAFE_FUNCTIONS _USE_MATH_DEFINES)
add_link_options(-static) # nothing of MinGW's is needed at run time

# tenon.dll and tenon.lib, as MSVC names them.
set(CMAKE_SHARED_LIBRARY_PREFIX "")
set(CMAKE_IMPORT_LIBRARY_PREFIX "")
set(CMAKE_IMPORT_LIBRARY_SUFFIX .lib)
