# Codecs, video and overlays for the tools.
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGE_LIBRARIES REQUIRED IMPORTED_TARGET libjpeg libpng libwebp libexif cairo
                  fontconfig)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tenon_images STATIC ${sources})
target_include_directories(tenon_images PUBLIC ${PROJECT_SOURCE_DIR}/tools
                           ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tenon_images PRIVATE PkgConfig::IMAGE_LIBRARIES m)
