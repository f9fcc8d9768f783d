#include "system/worker.h"

#include <wchar.h>
#include <windows.h>

#include "memory.h"

// Tells a process that it is a worker, and the numbers of the two pipes that it inherited.
static const wchar_t variable[] = L"TENON_WORKER_PIPES";

enum { PIPE_SIZE = 8192, LONGEST_PATH = 32768 };

void cli_worker_enter(cli_worker_life life) {
    wchar_t numbers[64], *second;
    if (!GetEnvironmentVariableW(variable, numbers, CLI_COUNT(numbers))) return;
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); // a crash opens no dialog
    const intptr_t reading = wcstoll(numbers, &second, 10);
    life.serve(&(cli_worker){.reading = reading, .writing = wcstoll(second, NULL, 10)}, life.user);
    exit(0);
}

// A worker's job may never end. Windows closes the group's handle when this process does.
static void end_with_this_process(HANDLE worker) {
    static HANDLE group;
    if (!group && (group = CreateJobObjectW(NULL, NULL))) {
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                           JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
        SetInformationJobObject(group, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    }
    if (group) AssignProcessToJobObject(group, worker);
}

static bool spawn(HANDLE reading, HANDLE writing, PROCESS_INFORMATION *out) {
    wchar_t numbers[64];
    swprintf(numbers, CLI_COUNT(numbers), L"%lld %lld", (intptr_t)reading, (intptr_t)writing);
    wchar_t *program = cli_allocate(LONGEST_PATH, sizeof *program);
    wchar_t *command = cli_or_exit(_wcsdup(GetCommandLineW())); // CreateProcess may write to it
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    const bool spawned =
        GetModuleFileNameW(NULL, program, LONGEST_PATH) &&
        SetHandleInformation(reading, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        SetHandleInformation(writing, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        SetEnvironmentVariableW(variable, numbers) &&
        CreateProcessW(program, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, out);
    free(command);
    free(program);
    return spawned;
}

static void close_if_open(HANDLE handle) {
    if (handle) CloseHandle(handle);
}

tn_status cli_worker_start(cli_worker *workers, size_t count, size_t index, cli_worker_life life) {
    (void)count, (void)life;
    HANDLE reading = NULL, writing = NULL, its_reading = NULL, its_writing = NULL;
    PROCESS_INFORMATION child = {0};
    const bool started = CreatePipe(&reading, &its_writing, NULL, PIPE_SIZE) &&
                         CreatePipe(&its_reading, &writing, NULL, PIPE_SIZE) &&
                         spawn(its_reading, its_writing, &child);
    const DWORD error = GetLastError();
    if (started) end_with_this_process(child.hProcess);
    close_if_open(child.hThread);
    close_if_open(its_reading);
    close_if_open(its_writing);
    workers[index] = (cli_worker){.running = true,
                                  .process = (intptr_t)child.hProcess,
                                  .reading = (intptr_t)reading,
                                  .writing = (intptr_t)writing};
    if (started) return TN_OK;
    return cli_fail(TN_INTERNAL_ERROR, "cannot start a worker: Windows error %lu", error);
}

bool cli_worker_send(const cli_worker *other, const void *message, size_t size) {
    DWORD written = 0;
    return WriteFile((HANDLE)other->writing, message, (DWORD)size, &written, NULL) &&
           written == size;
}

bool cli_worker_receive(const cli_worker *other, void *message, size_t size) {
    DWORD got = 0;
    for (size_t done = 0; done < size; done += got)
        if (!ReadFile((HANDLE)other->reading, (char *)message + done, (DWORD)(size - done), &got,
                      NULL))
            return false;
    return true;
}

// Windows cannot wait for an anonymous pipe, so this looks at each in turn.
tn_status cli_workers_wait(cli_worker *workers, size_t count) {
    for (;; Sleep(1)) {
        bool any = false;
        for (size_t i = 0; i < count; i++) {
            DWORD waiting = 0;
            workers[i].ready =
                workers[i].running &&
                (!PeekNamedPipe((HANDLE)workers[i].reading, NULL, 0, NULL, &waiting, NULL) ||
                 waiting > 0);
            any |= workers[i].ready;
        }
        if (any) return TN_OK;
    }
}

void cli_worker_dismiss(cli_worker *worker) {
    close_if_open((HANDLE)worker->writing);
    worker->writing = 0;
}

tn_status cli_worker_stop(cli_worker *worker) {
    cli_worker_dismiss(worker);
    close_if_open((HANDLE)worker->reading);
    DWORD code = 0;
    if (worker->process) {
        WaitForSingleObject((HANDLE)worker->process, INFINITE);
        GetExitCodeProcess((HANDLE)worker->process, &code);
        CloseHandle((HANDLE)worker->process);
    }
    *worker = (cli_worker){0};
    if (code & ERROR_SEVERITY_WARNING) // an exception's code
        return cli_fail(TN_INTERNAL_ERROR, "crashed: exception 0x%08lX", code);
    return code == 0 ? TN_OK : cli_fail(TN_INTERNAL_ERROR, "a worker exited with %lu", code);
}
