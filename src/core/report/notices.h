/* Sentences on what would make a report misleading, gathered in an array of strings. */
#pragma once

#include "report/scope.h"

#define ZOE_NOISY_STEPS 20

/* Starts with the capture's own. */
GPtrArray *zoe_notices_new (const ZoeCapture *capture);

/* Also says which tracks the scope leaves out unasked, and whether a GPU's clock is in doubt. */
GPtrArray *zoe_notices_new_for_zones (const ZoeCapture *capture, const ZoeScope *scope);

/* Adds "WHAT: COUNT." unless the count is 0. */
void zoe_notices_add_count (GPtrArray *notices, const char *what, guint64 count);

/* `example` is the name of one of them. */
void zoe_notices_add_noisy (GPtrArray *notices, guint64 rows, const char *example);

/* Empties the array. */
GStrv zoe_notices_finish (GPtrArray *notices);

/* One of the ZOE_INFO numbers for each process, which is 0 where it is not known. */
double *zoe_capture_list_numbers (const ZoeCapture *capture, const char *key);

/* A mean of at most this is noise, by the coarsest clock of the capture's. Negative if none is known. */
double zoe_capture_get_noise (const ZoeCapture *capture);

/* How the GPU's clock was put on the CPU's, and to within what. NULL with no GPU. */
char *zoe_capture_describe_alignment (const ZoeCapture *capture);
