# Codecs, video and overlays for the tools.
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMAGE_LIBRARIES REQUIRED IMPORTED_TARGET libjpeg libpng libwebp libexif cairo
                  fontconfig)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(tenon_images_objects OBJECT ${sources})
target_include_directories(tenon_images_objects PUBLIC ${PROJECT_SOURCE_DIR}/tools
                           ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tenon_images_objects PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)

# loader.h says why these are apart.
set(module_name tenon-images-${PROJECT_VERSION})
file(GLOB module_sources CONFIGURE_DEPENDS module/*.c)
add_library(tenon_images_module MODULE ${module_sources})
set_target_properties(tenon_images_module PROPERTIES PREFIX "" OUTPUT_NAME ${module_name}
                      INSTALL_RPATH "$ORIGIN")
target_link_libraries(tenon_images_module PRIVATE tenon_images_objects tenon_vision
                      PkgConfig::IMAGE_LIBRARIES)
target_compile_definitions(tenon_images_objects
                           PRIVATE IMG_MODULE_FILE="${module_name}${CMAKE_SHARED_MODULE_SUFFIX}")

add_library(tenon_images STATIC)
target_link_libraries(tenon_images PUBLIC tenon_images_objects)
add_dependencies(tenon_images tenon_images_module)
