#pragma once

#include "gir/script.h"
#include "io/session.h"
#include "report/frame-report.h"
#include "report/stats.h"
#include "report/tree.h"

struct _ZoeScriptCapture {
  GObject parent;
  ZoeSession *session; /* brings back zones that left memory */
  ZoeCapture *capture;
};

typedef struct {
  ZoeReportOptions frame_report; /* its scope is every report's */
  ZoeTreeOptions tree;
  ZoeStatsOptions stats;
  gint64 budget;
} ZoeScriptSettings;

/* `self` may be NULL for the defaults. The settings borrow its texts. Fails as zoe_scope_check() does. */
gboolean zoe_script_options_resolve (ZoeScriptOptions *self, const ZoeCapture *capture,
                                     ZoeScriptSettings *settings, GError **error);
