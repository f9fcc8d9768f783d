// Every command, each defined in commands/ under its own name.
#ifndef TENON_CLI_COMMANDS_H
#define TENON_CLI_COMMANDS_H

#include "command.h"

extern const cli_command cli_doctor_command;
extern const cli_command cli_inspect_command;
extern const cli_command cli_build_command;
extern const cli_command cli_run_command;
extern const cli_command cli_check_command;
extern const cli_command cli_bench_command;
extern const cli_command cli_compare_command;
extern const cli_command cli_trtexec_command;
extern const cli_command cli_vision_command;
extern const cli_command cli_verify_command;
extern const cli_command cli_yolovision_command;
extern const cli_command cli_serve_command;

#endif
