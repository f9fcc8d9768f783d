# Runs at install time: copies into lib/ what the programs load beyond the C library, and into
# licenses/ the notices that must travel with it.
#
# auditwheel would leave out libX11, which cairo needs and a container lacks.
set(prefix $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})
file(GLOB programs ${prefix}/bin/*)
file(GLOB modules ${prefix}/lib/tenon-*.so)
file(GET_RUNTIME_DEPENDENCIES RESOLVED_DEPENDENCIES_VAR libraries
     EXECUTABLES ${programs} MODULES ${modules}
     PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|resolv|tenon|tenon_vision)\\.so")

foreach(library ${libraries})
  get_filename_component(name ${library} NAME)
  file(REAL_PATH ${library} file)
  configure_file(${file} ${prefix}/lib/${name} COPYONLY)
endforeach()
execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/../../scripts/notices.sh ${prefix}/licenses
                        ${libraries} COMMAND_ERROR_IS_FATAL ANY)
