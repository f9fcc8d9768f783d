# Joins the FILES into one string in OUTPUT, beside a metadata key that changes whenever they do.
foreach(file ${FILES})
  file(READ ${file} part HEX)
  string(APPEND hex "${part}")
endforeach()
string(SHA256 hash "${hex}")
string(SUBSTRING ${hash} 0 16 hash)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE ${OUTPUT} "const char tnv_kernel_source[] = \"${escaped}\";\n"
     "const char tnv_kernel_key[] = \"tenon.vision-kernels.${hash}\";\n")
