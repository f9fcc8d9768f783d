# Joins the FILES into one string in OUTPUT.
foreach(file ${FILES})
  file(READ ${file} part HEX)
  string(APPEND hex "${part}")
endforeach()
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "const char tnv_kernel_source[] = \"${escaped}\";\n")
