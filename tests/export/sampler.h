/* Random captures with every kind of event, and a way to compare captures. */
#pragma once

#include "support.h"

/* Times are few, so that many are equal. */
ZoeCapture *random_capture (guint32 seed);

/* More than test_describe(), but not which extra lane a zone is on: a reader chooses those afresh. */
char *describe_exactly (const ZoeCapture *capture);

/* Names the first line that differs. */
void assert_same_lines (const char *text, const char *expected);
