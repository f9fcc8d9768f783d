// A child process that has all of this one's settings, and messages to and from it.
#ifndef TENON_CLI_SYSTEM_WORKER_H
#define TENON_CLI_SYSTEM_WORKER_H

#include "error.h"

// All zero is one with no process.
typedef struct cli_worker {
    bool running;
    bool ready;                         // set by cli_workers_wait
    intptr_t process, reading, writing; // the system's handles
} cli_worker;

// What a worker does before it exits. It talks to its parent through `parent`.
typedef struct cli_worker_life {
    void (*serve)(const cli_worker *parent, const void *user);
    const void *user;
} cli_worker_life;

// Call it before starting any. Where there is no fork, a worker runs the program anew with the same
// arguments; it lives its life in this call, which then does not return.
void cli_worker_enter(cli_worker_life life);

tn_status cli_worker_start(cli_worker *workers, size_t count, size_t index, cli_worker_life life);

// Both sides know each message's size, which is at most 4 KiB. False if the other side is gone.
bool cli_worker_send(const cli_worker *other, const void *message, size_t size);
bool cli_worker_receive(const cli_worker *other, void *message, size_t size);

// Waits until a running worker has sent a message or has ended, and marks each that has as ready.
tn_status cli_workers_wait(cli_worker *workers, size_t count);

// Tells it that no more messages will come.
void cli_worker_dismiss(cli_worker *worker);

// Waits for its end, if it is running. Fails, saying how, if it did not end well.
tn_status cli_worker_stop(cli_worker *worker);

#endif
