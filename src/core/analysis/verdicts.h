/* A table of results for CI, in the forms that `compare` and `check` share. */
#pragma once

#include <glib.h>

typedef enum {
  ZOE_VERDICTS_TEXT,
  ZOE_VERDICTS_JSON, /* which each of those writes for itself */
  ZOE_VERDICTS_MARKDOWN,
  ZOE_VERDICTS_JUNIT,
} ZoeVerdictStyle;

typedef struct _ZoeVerdicts ZoeVerdicts;

/* The first column names a row, the last has any remark, and those between hold figures. */
ZoeVerdicts *zoe_verdicts_new (const char *suite, const char *summary, const char *const *headings);
void zoe_verdicts_free (ZoeVerdicts *verdicts);

void zoe_verdicts_add (ZoeVerdicts *verdicts, gboolean has_failed, const char *const *cells);

/* Text leaves the notices to the caller. */
char *zoe_verdicts_print (const ZoeVerdicts *verdicts, ZoeVerdictStyle style, GStrv notices);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeVerdicts, zoe_verdicts_free)
