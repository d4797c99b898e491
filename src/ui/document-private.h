/* Shared by document.c, which knows what a document holds, and document-open.c, which fills it. */
#pragma once

#include "ui/document.h"
#include "ui/spools.h"

struct _ZoeDocument {
  GObject parent_instance;

  /* These three never change, so threads may read them. */
  ZoeSession *session;
  GStrv paths;
  ZoeTarget *target;

  GMutex opening;     /* a cancelled attempt may still be running when the next one starts */
  GCancellable *work; /* of the attempt, and then of receiving */
  ZoeSpool *spool;
  GSubprocess *process;
  gboolean owns_process;
  gboolean was_opened;
  gboolean is_recovered; /* its file is a spool that an earlier app left */

  ZoeDocumentState state;
  char *problem;
  guint edits;
  ZoeRevision saved;
};
