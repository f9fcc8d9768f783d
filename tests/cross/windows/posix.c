#include <direct.h>
#include <errno.h>
#include <io.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <windows.h>

int setenv(const char *name, const char *value, int overwrite) {
    return overwrite || !getenv(name) ? _putenv_s(name, value) : 0;
}

int unsetenv(const char *name) {
    return _putenv_s(name, "");
}

char *mkdtemp(char *name) {
    char *mark = name + strlen(name) - strlen("XXXXXX");
    for (DWORD number = GetTickCount();; number++) {
        (void)sprintf(mark, "%06lx", number & 0xFFFFFF);
        if (_mkdir(name) == 0) return name;
        if (errno != EEXIST) return NULL;
    }
}

long sysconf(int name) {
    SYSTEM_INFO facts;
    GetSystemInfo(&facts);
    return name == _SC_PAGESIZE ? (long)facts.dwPageSize : -1;
}

struct mallinfo2 mallinfo2(void) {
    struct mallinfo2 total = {0};
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        if (block._useflag == _USEDENTRY) total.uordblks += block._size;
    return total;
}

static DWORD page_kind(int protection) {
    if (protection & PROT_WRITE) return PAGE_READWRITE;
    return protection & PROT_READ ? PAGE_READONLY : PAGE_NOACCESS;
}

void *mmap(void *address, size_t size, int protection, int flags, int descriptor, long offset) {
    (void)descriptor, (void)offset;
    if (!(flags & MAP_ANONYMOUS)) return MAP_FAILED;
    return VirtualAlloc(address, size, MEM_RESERVE | MEM_COMMIT, page_kind(protection));
}

int mprotect(void *address, size_t size, int protection) {
    DWORD before;
    return size == 0 || VirtualProtect(address, size, page_kind(protection), &before) ? 0 : -1;
}

int munmap(void *address, size_t size) {
    (void)size;
    return VirtualFree(address, 0, MEM_RELEASE) ? 0 : -1;
}
