# Installation, the CMake and pkg-config packages, and the tarball and .deb. All of it is relocatable.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tenon)
set_target_properties(tenon_vision PROPERTIES INSTALL_RPATH "$ORIGIN")

install(TARGETS ${libraries} EXPORT tenon INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/tenon TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(DIRECTORY docs/ examples TYPE DOC)

install(EXPORT tenon NAMESPACE tenon:: FILE tenon-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(tenon-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/tenon-config.cmake ${PROJECT_BINARY_DIR}/tenon-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
foreach(module tenon tenon_vision)
  configure_file(cmake/${module}.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endforeach()

if(TENON_TOOLS)
  file(RELATIVE_PATH lib_from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(tenon_cli PROPERTIES INSTALL_RPATH "$ORIGIN/${lib_from_bin}")
  install(TARGETS tenon_cli)
  if(TENON_IMAGES)
    install(TARGETS tenon_images_module LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
  endif()
  if(NOT CMAKE_CROSSCOMPILING) # the program writes its own man pages
    install(CODE "set(program \"$<TARGET_FILE:tenon_cli>\")
                  set(pages \"${PROJECT_BINARY_DIR}/man1\")")
    install(SCRIPT cmake/man_pages.cmake)
    install(DIRECTORY ${PROJECT_BINARY_DIR}/man1 TYPE MAN)
  endif()
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME tenon-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CHECKSUM SHA256)
set(CPACK_PACKAGE_CONTACT "The Tenon project")
set(CPACK_PACKAGE_DESCRIPTION "Compiles ONNX models, and runs them on a CPU or an NVIDIA GPU.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
