// Reads the fields of a protobuf message, whether it came as text or as JSON. The first failure is
// kept and later calls give defaults, so the caller asks once.
#ifndef TENON_SERVER_CONFIG_FIELDS_H
#define TENON_SERVER_CONFIG_FIELDS_H

#include "cli/json.h"
#include "tenon/base.h"

typedef struct srv_reading {
    tn_status status;
    json_t *ignored; // its keys are the paths of the fields that nothing reads
} srv_reading;

typedef struct srv_message {
    srv_reading *reading;
    json_t *fields; // null if the message is absent
    char path[64];  // such as "dynamic_batching."
} srv_message;

// All zero is an empty list. Free `items`.
typedef struct srv_numbers {
    int64_t *items;
    size_t count;
} srv_numbers;

void srv_add_number(srv_numbers *numbers, int64_t number);
bool srv_has_number(srv_numbers numbers, int64_t number);

void srv_reject(const srv_message *message, const char *name, const char *format, ...)
    CLI_PRINTF(3, 4);

// Notes a field as ignored.
void srv_ignore(const srv_message *message, const char *name);

// Ignores every field that has a value and is not among `names`, which reads "one|two".
void srv_ignore_others(const srv_message *message, const char *names);

// How many values a repeated field has.
size_t srv_count_of(const srv_message *message, const char *name);
srv_message srv_message_at(const srv_message *message, const char *name, size_t index);
srv_numbers srv_numbers_of(const srv_message *message, const char *name, int64_t least,
                           int64_t most);

srv_message srv_message_of(const srv_message *message, const char *name);
int64_t srv_number_of(const srv_message *message, const char *name, int64_t most, int64_t usual);
bool srv_flag_of(const srv_message *message, const char *name);

// Null if it is absent or empty. The message owns it.
const char *srv_text_of(const srv_message *message, const char *name);

// An enum's position in `names`; 0 if it is absent.
int32_t srv_choice_of(const srv_message *message, const char *name, const char *names);

#endif
