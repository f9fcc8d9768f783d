// A clock that never steps: the one thing that this library needs of the operating system.
#ifndef TNV_RUN_CLOCK_H
#define TNV_RUN_CLOCK_H

double tnv_now_ms(void);

#endif
