/* The two ways to record. `signals` is a signalfd. Both return the exit status. */
#pragma once

#include "cli/recording.h"

int record_program (Recording *recording, char **command, int signals);
int record_address (Recording *recording, const char *address, int signals);
