find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "tools/cli/(system/|main\\.c|commands/serve\\.c)")
file(GLOB system_sources CONFIGURE_DEPENDS system/${system}/*.c)
if(NOT TENON_IMAGES)
  list(FILTER sources EXCLUDE REGEX "tools/cli/(commands/)?(vision|yolovision|verify)[./]")
endif()

# All but main, for the programs that share it. Each links its own choice of tenon_vision.
add_library(tenon_cli_parts STATIC ${sources} ${system_sources})
target_include_directories(tenon_cli_parts PUBLIC ${PROJECT_SOURCE_DIR}/include
                           ${PROJECT_SOURCE_DIR}/tools)
# Quoted includes only: the C library has an error.h and a memory.h of its own.
target_compile_options(tenon_cli_parts PUBLIC "SHELL:-iquote \"${CMAKE_CURRENT_SOURCE_DIR}\"")
target_link_libraries(tenon_cli_parts PUBLIC PkgConfig::JANSSON Threads::Threads m)
if(TENON_IMAGES)
  pkg_check_modules(NETTLE REQUIRED IMPORTED_TARGET nettle)
  target_compile_definitions(tenon_cli_parts PUBLIC TENON_IMAGES)
  target_link_libraries(tenon_cli_parts PUBLIC tenon_images PkgConfig::NETTLE)
endif()

add_executable(tenon_cli main.c)
set_target_properties(tenon_cli PROPERTIES OUTPUT_NAME tenon)
target_link_libraries(tenon_cli PRIVATE tenon_cli_parts tenon_vision)
