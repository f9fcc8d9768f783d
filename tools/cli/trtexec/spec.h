// trtexec's lists of NAME:VALUE, such as a:1x3x224x224,'b:0':1x10.
#ifndef TENON_CLI_TRTEXEC_SPEC_H
#define TENON_CLI_TRTEXEC_SPEC_H

#include "command.h"

// The lists here own their words, for cli_free_words.

// The items between commas; none if `text` is null.
cli_list trtexec_split(const char *text);

// Gives, for each of the `names`, its value in the spec or else "". Fails on an item that matches
// no name. Free the words in either case.
tn_status trtexec_match_spec(const char *spec, cli_list names, cli_list *values);

#endif
