# Runs at install time: writes into `pages` a man page for `program` and one for each command.
function(write_page name)
  execute_process(COMMAND ${program} help --man ${ARGN} OUTPUT_FILE ${pages}/${name}.1
                  COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(MAKE_DIRECTORY ${pages})
write_page(tenon)
file(STRINGS ${pages}/tenon.1 references REGEX "^\\.BR tenon")
foreach(reference ${references})
  string(REGEX REPLACE ".*-([a-z]+) .*" "\\1" command "${reference}")
  write_page(tenon-${command} ${command})
endforeach()
