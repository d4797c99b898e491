/* Decides which processes and threads are shown, in what order, and under what names. */
#pragma once

#include "io/import/staging.h"

/* Both give those that have something to show, in order. Threads come first, and are given their numbers. */
GPtrArray *zoe_lay_out_threads (ZoeStaging *trace);
GPtrArray *zoe_lay_out_processes (ZoeStaging *trace);

char *zoe_name_process (const ZoeStaging *trace, const ZoeStagedProcess *process);
char *zoe_name_thread (const ZoeStagedThread *thread);

/* 0 if it is not a number that fits. */
guint32 zoe_system_id (const ZoeNamed *id);
