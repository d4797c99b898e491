/* The report that `record` prints once it has ended. */
#pragma once

#include "cli/report.h"

typedef struct {
  Report *report;
  char *path;   /* to record to */
  char *folder; /* a private one that holds that, when the capture is not to be kept */
} Reporting;

/* `command` is as a shell would take it, and `output` may be NULL. FALSE after saying why. */
gboolean reporting_prepare (Reporting *reporting, const char *command, const char *output);

/* Returns the exit status. */
int reporting_print (Reporting *reporting);
void reporting_clear (Reporting *reporting);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reporting, reporting_clear)
