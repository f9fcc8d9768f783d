# Runs at install time: copies into lib/ what the programs load beyond the C library, and into
# licenses/ the copyright file of each one's Debian package.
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

  get_filename_component(file_name ${file} NAME)
  execute_process(COMMAND dpkg-query --search */${file_name} OUTPUT_VARIABLE owner ERROR_QUIET)
  string(REGEX MATCH "^[^:]+" package "${owner}")
  if(EXISTS /usr/share/doc/${package}/copyright)
    configure_file(/usr/share/doc/${package}/copyright ${prefix}/licenses/${package} COPYONLY)
  else()
    message(WARNING "${name} goes into the wheel without its licence, which was not found")
  endif()
endforeach()
