// A clock that never steps, in milliseconds.
#ifndef TENON_CLI_CLOCK_H
#define TENON_CLI_CLOCK_H

double cli_now_ms(void);

// Returns early on a signal.
void cli_sleep_until(double ms);

#endif
