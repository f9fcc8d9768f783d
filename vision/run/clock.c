#include "run/clock.h"

#ifdef _WIN32

#include <windows.h>

double tnv_now_ms(void) {
    LARGE_INTEGER count, per_second;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&per_second);
    return 1e3 * (double)count.QuadPart / (double)per_second.QuadPart;
}

#else

#include <time.h>

double tnv_now_ms(void) {
    struct timespec time = {0};
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

#endif
