// Only for anonymous memory, which the tests surround with forbidden pages.
#ifndef TN_TESTS_CROSS_WINDOWS_SYS_MMAN_H
#define TN_TESTS_CROSS_WINDOWS_SYS_MMAN_H

#include <stddef.h>

enum { PROT_NONE = 0, PROT_READ = 1, PROT_WRITE = 2, MAP_PRIVATE = 1, MAP_ANONYMOUS = 2 };
#define MAP_FAILED NULL

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, long offset);
int mprotect(void *address, size_t size, int protection);
int munmap(void *address, size_t size);

#endif
