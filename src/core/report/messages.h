/* A capture's messages in order of time. The scope's name filter looks at their text. */
#pragma once

#include "report/scope.h"
#include "report/style.h"

typedef struct {
  gint64 time;
  gint64 level;
  const char *level_name;
  const ZoeTrack *track;
  const char *text; /* valid UTF-8 */
} ZoeMessage;

typedef struct {
  ZoeMessage *rows;
  gsize n_rows;
  GStrv notices;
  ZoeCapture *capture;
  GStringChunk *texts;
} ZoeMessages;

ZoeMessages *zoe_messages_new (ZoeCapture *capture, const ZoeScope *scope, GCancellable *cancellable,
                               GError **error);
void zoe_messages_free (ZoeMessages *messages);

char *zoe_messages_print (const ZoeMessages *messages, ZoeReportStyle style);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeMessages, zoe_messages_free)
