/* The commands that print a report, apart from where their capture comes from. */
#pragma once

#include "store/capture.h"

typedef struct _Report Report;

/* `arguments` are a command's name and its options, as { "stats", "--json", NULL }, with no file. NULL after
 * saying why. */
Report *report_parse (char **arguments);
void report_free (Report *report);

/* Prints it with its notices, and returns the exit status. */
int report_print (Report *report, ZoeCapture *capture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Report, report_free)
