// A load generator for a server on this machine. Each client sends one request again and again on
// a connection of its own, and waits for each reply. It prints one line of JSON.
//
// usage: tenon-load PORT REQUEST_FILE CLIENTS THREADS MOST_REQUESTS MOST_SECONDS
//
// The file holds a whole HTTP request. Each "@@@@@@@@" in it is replaced by a serial number, which
// the reply must hold as many times.
#include <arpa/inet.h>
#include <err.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { STAMP_SIZE = 8, MOST_STAMPS = 8, MOST_EVENTS = 256, PATIENCE_MS = 60000 };

static struct {
    char *request;
    size_t request_size, stamps[MOST_STAMPS], stamp_count;
    long most_requests;
    double end_ms;
    atomic_long begun, refused, wrong;
} plan;

typedef struct client {
    int socket;
    char *request, *reply;
    size_t sent, received, capacity, head_size, reply_size; // the last two are 0 until known
    double start_ms;
} client;

typedef struct team {
    pthread_t thread;
    client *clients;
    size_t client_count;
    float *latencies_ms;
    size_t count, capacity;
} team;

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void *resize(void *memory, size_t size) {
    if (!(memory = realloc(memory, size))) errx(1, "out of memory");
    return memory;
}

static void read_request(const char *path) {
    struct stat facts;
    FILE *file = fopen(path, "rb");
    if (!file || fstat(fileno(file), &facts) != 0) err(1, "%s", path);
    char *text = plan.request = resize(NULL, (size_t)facts.st_size + 1);
    const char *end = text + (plan.request_size = fread(text, 1, (size_t)facts.st_size, file));
    fclose(file);
    for (; plan.stamp_count < MOST_STAMPS; text += STAMP_SIZE) {
        if (!(text = memmem(text, (size_t)(end - text), "@@@@@@@@", STAMP_SIZE))) break;
        plan.stamps[plan.stamp_count++] = (size_t)(text - plan.request);
    }
}

static client connect_client(long port) {
    client self = {.socket = socket(AF_INET, SOCK_STREAM, 0), .request = plan.request};
    const struct sockaddr_in address = {.sin_family = AF_INET,
                                        .sin_port = htons((uint16_t)port),
                                        .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (connect(self.socket, (const struct sockaddr *)&address, sizeof address) != 0)
        err(1, "cannot connect to port %ld", port);
    setsockopt(self.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    if (plan.stamp_count > 0)
        self.request = memcpy(resize(NULL, plan.request_size), plan.request, plan.request_size);
    return self;
}

static void send_more(client *self) {
    while (self->sent < plan.request_size) {
        const ssize_t size = send(self->socket, self->request + self->sent,
                                  plan.request_size - self->sent, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (size < 0 && errno == EAGAIN) return;
        if (size < 0) err(1, "cannot send");
        self->sent += (size_t)size;
    }
}

// False if the run is over.
static bool begin_request(client *self) {
    self->start_ms = now_ms();
    const long serial = plan.begun++;
    if (serial >= plan.most_requests || self->start_ms >= plan.end_ms) return false;
    char stamp[24];
    if (plan.stamp_count > 0) snprintf(stamp, sizeof stamp, "@%07lx", serial);
    for (size_t i = 0; i < plan.stamp_count; i++)
        memcpy(self->request + plan.stamps[i], stamp, STAMP_SIZE);
    self->sent = self->received = self->head_size = self->reply_size = 0;
    send_more(self);
    return true;
}

static void read_head(client *self) {
    static const char field[] = "\r\ncontent-length:";
    char *end = memmem(self->reply, self->received, "\r\n\r\n", 4);
    if (!end) return;
    *end = '\0';
    const char *length = strcasestr(self->reply, field);
    if (!length) errx(1, "a reply has no Content-Length");
    self->head_size = (size_t)(end + 4 - self->reply);
    self->reply_size = self->head_size + strtoul(length + strlen(field), NULL, 10);
}

// Whether the reply is whole.
static bool receive_more(client *self) {
    while (!self->reply_size || self->received < self->reply_size) {
        if (self->received == self->capacity)
            self->reply = resize(self->reply, self->capacity = 2 * self->capacity + 4096);
        const ssize_t size = recv(self->socket, self->reply + self->received,
                                  self->capacity - self->received, MSG_DONTWAIT);
        if (size < 0 && errno == EAGAIN) return false;
        if (size <= 0) errx(1, "the server closed a connection before it replied");
        self->received += (size_t)size;
        if (!self->reply_size) read_head(self);
    }
    return true;
}

static bool has_own_stamps(const client *self) {
    const char *at = self->reply + self->head_size, *end = self->reply + self->received;
    for (size_t i = 0; i < plan.stamp_count; i++, at += STAMP_SIZE)
        if (!(at = memmem(at, (size_t)(end - at), self->request + plan.stamps[0], STAMP_SIZE)))
            return false;
    return true;
}

static void note_reply(team *own, const client *self) {
    if (strncmp(self->reply, "HTTP/1.1 200", strlen("HTTP/1.1 200")) != 0) {
        plan.refused++;
    } else if (!has_own_stamps(self)) {
        plan.wrong++;
    } else {
        if (own->count == own->capacity)
            own->latencies_ms = resize(own->latencies_ms,
                                       (own->capacity = 2 * own->capacity + 4096) * sizeof(float));
        own->latencies_ms[own->count++] = (float)(now_ms() - self->start_ms);
    }
}

static void *run_team(void *user) {
    team *own = user;
    const int set = epoll_create1(0);
    size_t busy = 0;
    for (client *self = own->clients; self < own->clients + own->client_count; self++) {
        if (!begin_request(self)) break;
        struct epoll_event event = {EPOLLIN | EPOLLOUT | EPOLLET, {.ptr = self}};
        if (epoll_ctl(set, EPOLL_CTL_ADD, self->socket, &event) != 0) err(1, "epoll");
        busy++;
    }
    while (busy > 0) {
        struct epoll_event events[MOST_EVENTS];
        const int count = epoll_wait(set, events, MOST_EVENTS, PATIENCE_MS);
        if (count == 0) errx(1, "%zu requests were never answered", busy);
        for (int i = 0; i < count; i++) {
            client *self = events[i].data.ptr;
            send_more(self);
            if (!(events[i].events & EPOLLIN) || !receive_more(self)) continue;
            note_reply(own, self);
            if (begin_request(self)) continue;
            epoll_ctl(set, EPOLL_CTL_DEL, self->socket, NULL);
            busy--;
        }
    }
    close(set);
    return NULL;
}

static int compare_floats(const void *first, const void *second) {
    const float a = *(const float *)first, b = *(const float *)second;
    return (a > b) - (a < b);
}

static void report(const team *teams, size_t team_count, double seconds) {
    float *all = resize(NULL, sizeof *all);
    size_t count = 0;
    for (const team *own = teams; own < teams + team_count; own++) {
        all = resize(all, (count + own->count + 1) * sizeof *all);
        for (size_t i = 0; i < own->count; i++) all[count++] = own->latencies_ms[i];
    }
    all[count] = 0;
    qsort(all, count, sizeof *all, compare_floats);
    printf("{\"answered\": %zu, \"refused\": %ld, \"wrong\": %ld, \"per_second\": %.1f, "
           "\"median_ms\": %.4f, \"p99_ms\": %.4f}\n",
           count, plan.refused, plan.wrong, (double)count / seconds, all[count / 2],
           all[count * 99 / 100]);
    free(all);
}

static double positive(const char *text) {
    char *end;
    const double number = strtod(text, &end);
    if (*end || !(number > 0 && number < 1e12)) errx(2, "'%s' is not a number above 0", text);
    return number;
}

int main(int argc, char **argv) {
    if (argc != 7)
        errx(2, "usage: tenon-load PORT REQUEST_FILE CLIENTS THREADS MOST_REQUESTS MOST_SECONDS");
    const size_t client_count = (size_t)positive(argv[3]), team_count = (size_t)positive(argv[4]);
    if (team_count < 1 || team_count > client_count) errx(2, "each thread needs a client");
    read_request(argv[2]);
    client *clients = resize(NULL, client_count * sizeof *clients);
    team *teams = resize(NULL, team_count * sizeof *teams);
    for (size_t i = 0; i < client_count; i++) clients[i] = connect_client((long)positive(argv[1]));

    const double start_ms = now_ms();
    plan.most_requests = (long)positive(argv[5]);
    plan.end_ms = start_ms + 1e3 * positive(argv[6]);
    for (size_t i = 0; i < team_count; i++) {
        const size_t first = client_count * i / team_count;
        teams[i] = (team){.clients = clients + first,
                          .client_count = client_count * (i + 1) / team_count - first};
        if (pthread_create(&teams[i].thread, NULL, run_team, &teams[i]) != 0)
            errx(1, "cannot start a thread");
    }
    for (size_t i = 0; i < team_count; i++) pthread_join(teams[i].thread, NULL);
    report(teams, team_count, (now_ms() - start_ms) / 1e3);

    for (size_t i = 0; i < team_count; i++) free(teams[i].latencies_ms);
    for (size_t i = 0; i < client_count; i++) {
        if (clients[i].request != plan.request) free(clients[i].request);
        free(clients[i].reply);
    }
    free(teams);
    free(clients);
    return 0;
}
