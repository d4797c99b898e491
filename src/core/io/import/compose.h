/* Hands a settled trace to composers, one process after another, and frees each thread as it goes. */
#pragma once

#include "io/import/staging.h"

void zoe_compose_trace (ZoeStaging *trace);
