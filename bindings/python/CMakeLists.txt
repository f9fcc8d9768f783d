# The native part of the wheel: Tenon's own install tree, of which pyproject.toml keeps bin/ and lib/.
cmake_minimum_required(VERSION 3.20)
project(tenon_wheel LANGUAGES C)

option(TENON_WHEEL_PORTABLE "Have every command, and carry the system libraries that they load" OFF)

# pip cannot install system libraries, and `import tenon` needs none. So a build from source leaves
# out the commands whose libraries are missing.
function(build_if_found option)
  if(PKG_CONFIG_FOUND)
    pkg_check_modules(${option}_LIBRARIES QUIET ${ARGN})
  endif()
  if(NOT ${option}_LIBRARIES_FOUND)
    list(JOIN ARGN ", " names)
    message(WARNING "${option} is off, because pkg-config does not find all of: ${names}")
    set(${option} OFF PARENT_SCOPE)
  endif()
endfunction()

set(TENON_TOOLS ON)
set(TENON_INSTALL ON)
set(CMAKE_INSTALL_LIBDIR lib)
if(TENON_WHEEL_PORTABLE)
  # Unlike RUNPATH, the older RPATH also serves the libraries that a library loads.
  add_link_options(LINKER:--disable-new-dtags)
else()
  find_package(PkgConfig)
  build_if_found(TENON_TOOLS jansson)
  build_if_found(TENON_IMAGES libjpeg libpng libwebp libexif cairo fontconfig nettle)
  build_if_found(TENON_SERVER libmicrohttpd>=0.9.75 zlib)
endif()

add_subdirectory(../.. tenon)

if(TENON_WHEEL_PORTABLE)
  install(SCRIPT carry_libraries.cmake)
endif()
