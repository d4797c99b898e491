/* Traces from text. In that text ' stands for ", to keep it readable. */
#pragma once

#include "fixtures.h"

char *write_trace (const char *name, const char *text);
ZoeCapture *load_trace (const char *text);
GError *refusal_of (const char *path);

/* test_describe(), and then a line for each notice. */
char *describe_trace (const ZoeCapture *capture);
void assert_reads_as (const char *text, const char *expected);

/* NULL, with the test skipped, if the shared files are absent. */
char *shared_trace (const char *name);
