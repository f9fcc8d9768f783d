// The `tenon-serve` program, which `tenon serve` becomes.
#include "cli/commands.h"
#include "cli/interrupt.h"
#include "cli/invoke.h"

int main(int argc, char **argv) {
    cli_interrupt_install();
    return cli_invoke(&cli_serve_command, argv + (argc > 0));
}
