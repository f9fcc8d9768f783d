#include "clock.h"

#include <windows.h>

double cli_now_ms(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return 1e3 * (double)ticks.QuadPart / (double)rate.QuadPart;
}

// Sleep wakes only at the scheduler's ticks, some 16 ms apart.
void cli_sleep_until(double ms) {
    enum { HIGH_RESOLUTION = 2 }; // CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, from Windows 10 1803
    const double left = ms - cli_now_ms();
    if (left <= 0) return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    const LARGE_INTEGER from_now = {.QuadPart = -(LONGLONG)(left * 1e4)};
    if (timer && SetWaitableTimer(timer, &from_now, 0, NULL, NULL, FALSE))
        WaitForSingleObject(timer, INFINITE);
    else Sleep((DWORD)left);
    if (timer) CloseHandle(timer);
}
