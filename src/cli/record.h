/* The two ways to record. `signals` is a signalfd. Both return the exit status. */
#pragma once

#include "cli/recording.h"

int record_program (Recording *recording, char **command, gboolean allocations, int signals);

typedef struct {
  ZoeFactKind kind;
  const char *name;
  gboolean on;
} SwitchRequest;

/* `requests` is an array of them, to send on connecting. */
int record_address (Recording *recording, const char *address, GArray *requests, int signals);
