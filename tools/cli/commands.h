// Every command, each defined in commands/ under its own name.
#ifndef TENON_CLI_COMMANDS_H
#define TENON_CLI_COMMANDS_H

#include "command.h"

#endif
