// The calls of POSIX and glibc that the unit tests use and MinGW lacks. Every test includes it
// first.
#ifndef TN_TESTS_CROSS_WINDOWS_POSIX_H
#define TN_TESTS_CROSS_WINDOWS_POSIX_H

#include <stddef.h>

int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
char *mkdtemp(char *name);

enum { _SC_PAGESIZE };
long sysconf(int name);

struct mallinfo2 {
    size_t uordblks;
};
struct mallinfo2 mallinfo2(void);

#endif
