find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(tenon_cli ${sources})
set_target_properties(tenon_cli PROPERTIES OUTPUT_NAME tenon)
# Quoted includes only: the C library has an error.h and a memory.h of its own.
target_compile_options(tenon_cli PRIVATE "SHELL:-iquote \"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_link_libraries(tenon_cli PRIVATE tenon PkgConfig::JANSSON Threads::Threads m)
