// Windows' own tools save text, such as a file of labels, as UTF-16.
#ifndef TENON_CLI_RECIPE_UTF16_H
#define TENON_CLI_RECIPE_UTF16_H

#include "files.h"

// Turns well-formed UTF-16 with a byte-order mark into UTF-8, and leaves all else as it is.
void cli_convert_utf16(cli_bytes *text);

#endif
