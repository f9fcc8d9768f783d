# The inference server. launch.c says why it is a program of its own.
find_package(PkgConfig REQUIRED)
pkg_check_modules(SERVER_LIBRARIES REQUIRED IMPORTED_TARGET libmicrohttpd>=0.9.75 zlib)

foreach(extension html js css)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.${extension})
  file(READ page/page.${extension} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND page "const char srv_page_${extension}[] = \"${escaped}\";\n")
endforeach()
file(CONFIGURE OUTPUT page.c CONTENT "${page}")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "tools/server/(main|launch)\\.c$")
add_library(tenon_server STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/page.c)
target_link_libraries(tenon_server PUBLIC tenon_cli_parts PRIVATE PkgConfig::SERVER_LIBRARIES)

set(command ${PROJECT_SOURCE_DIR}/tools/cli/commands/serve.c)
add_executable(tenon_serve main.c ${command})
set_target_properties(tenon_serve PROPERTIES OUTPUT_NAME tenon-serve)
target_link_libraries(tenon_serve PRIVATE tenon_server tenon_vision)

target_sources(tenon_cli PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/launch.c ${command})
target_compile_definitions(tenon_cli PRIVATE TENON_SERVER)
add_dependencies(tenon_cli tenon_serve)

# The load generator of the server's tests and benchmark, which is not installed.
add_executable(tenon_load ${PROJECT_SOURCE_DIR}/bench/load.c)
set_target_properties(tenon_load PROPERTIES OUTPUT_NAME tenon-load)
target_link_libraries(tenon_load PRIVATE Threads::Threads)
