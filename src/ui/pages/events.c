/* The tables of counters, messages and lock waits. */
#include "render/format.h"
#include "report/counters.h"
#include "report/identity.h"
#include "report/locks.h"
#include "report/messages.h"
#include "ui/pages/builders.h"

#include <glib/gi18n.h>

/* For a report that has `rows`, `n_rows` and `notices`. */
#define WRAP(kind, question, report, free_report)                                                            \
  ((report)                                                                                                  \
       ? zoe_sheet_keep_report (zoe_sheet_new (kind, (question)->capture, (report)->rows, (report)->n_rows), \
                                report, (report)->notices, (GDestroyNotify) (free_report))                   \
       : NULL)

static char *
name_process (const ZoeSheet *sheet, gconstpointer row)
{
  return g_strdup (sheet->capture->processes[((const ZoeCounterRow *) row)->process].name);
}

static const ZoeSheetColumn counter_columns[] = {
  { N_ ("Counter"), ZOE_UNIT_TEXT, ZOE_FIELD (ZoeCounterRow, name) },
  { N_ ("Last"), ZOE_UNIT_NUMBER, ZOE_FIELD (ZoeCounterRow, last), .width = 140 },
  { N_ ("Least"), ZOE_UNIT_NUMBER, ZOE_FIELD (ZoeCounterRow, min), .width = 140 },
  { N_ ("Most"), ZOE_UNIT_NUMBER, ZOE_FIELD (ZoeCounterRow, max), .width = 140 },
  { N_ ("Unit"), ZOE_UNIT_TEXT, ZOE_FIELD (ZoeCounterRow, unit), .width = 80 },
  { N_ ("Samples"), ZOE_UNIT_NUMBER, ZOE_FIELD (ZoeCounterRow, samples) },
  { N_ ("Process"), ZOE_UNIT_TEXT, .text = name_process, .width = 180 },
};

static const ZoeSheetKind counter_kind = { "counters", counter_columns, G_N_ELEMENTS (counter_columns),
                                           sizeof (ZoeCounterRow) };

static ZoeSheet *
answer_counters (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = zoe_question_get_scope (question);
  ZoeCounters *counters = zoe_counters_new (question->capture, &scope, NULL, cancellable, error);
  return WRAP (&counter_kind, question, counters, zoe_counters_free);
}

GtkWidget *
zoe_counters_page_new (ZoeView *view)
{
  static const ZoePageKind kind = { &counter_kind, N_ ("Counters"), N_ ("No counters to show"), N_ ("Filter"),
                                    answer_counters };
  return GTK_WIDGET (zoe_page_new (&kind, view));
}

static char *
name_track (const ZoeSheet *sheet, gconstpointer message)
{
  return g_strdup (((const ZoeMessage *) message)->track->name);
}

static guint64
identify_message (gconstpointer row)
{
  const ZoeMessage *message = row;
  return zoe_id_mix ((guint64) message->time, message->track->id);
}

static const ZoeSheetColumn message_columns[] = {
  { N_ ("Time"), ZOE_UNIT_MOMENT, ZOE_FIELD (ZoeMessage, time), .width = 110 },
  { N_ ("Level"), ZOE_UNIT_TEXT, ZOE_FIELD (ZoeMessage, level_name), .width = 80 },
  { N_ ("Track"), ZOE_UNIT_TEXT, .text = name_track, .width = 140 },
  { N_ ("Message"), ZOE_UNIT_TEXT, ZOE_FIELD (ZoeMessage, text) },
};

static const ZoeSheetKind message_kind = { "messages", message_columns, G_N_ELEMENTS (message_columns),
                                           sizeof (ZoeMessage), .identify = identify_message };

static ZoeSheet *
answer_messages (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = zoe_question_get_scope (question);
  ZoeMessages *messages = zoe_messages_new (question->capture, &scope, cancellable, error);
  return WRAP (&message_kind, question, messages, zoe_messages_free);
}

static void
visit_message (ZoeView *view, const ZoeSheet *sheet, gconstpointer row)
{
  const ZoeMessage *message = row;
  zoe_view_go_to_zone (view, message->track->id, message->level_name, message->time);
}

GtkWidget *
zoe_messages_page_new (ZoeView *view)
{
  static const ZoePageKind kind = { &message_kind, N_ ("Messages"), N_ ("No messages to show"),
                                    N_ ("Filter"), answer_messages, visit_message,
                                    TRUE };
  return GTK_WIDGET (zoe_page_new (&kind, view));
}

static const char *
get_lock (gconstpointer row)
{
  return ((const ZoeLockRow *) row)->lock;
}

static guint64
identify_lock (gconstpointer data)
{
  const ZoeLockRow *row = data;
  return zoe_id_mix_text (zoe_id_mix_text (zoe_id_mix_text (0, row->lock), row->waiter), row->holder);
}

static double
measure_longest (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeLockRow *row = data;
  return (double) zoe_time_between (row->longest.start, row->longest.end);
}

static char *
name_waiter (const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeLockRow *row = data;
  return g_strdup (row->waiter ? row->waiter : _ ("All threads"));
}

static const ZoeSheetColumn lock_columns[] = {
  { N_ ("Lock"), ZOE_UNIT_TEXT, ZOE_FIELD (ZoeLockRow, lock) },
  { N_ ("Waiting"), ZOE_UNIT_TEXT, .text = name_waiter },
  { N_ ("Held by"), ZOE_UNIT_TEXT, ZOE_FIELD (ZoeLockRow, holder) },
  { N_ ("Waits"), ZOE_UNIT_NUMBER, ZOE_FIELD (ZoeLockRow, waits) },
  { N_ ("Total"), ZOE_UNIT_TIME, ZOE_FIELD (ZoeLockRow, total) },
  { N_ ("Longest"), ZOE_UNIT_TIME, .figure = measure_longest },
};

static const ZoeSheetKind lock_kind = { "locks",
                                        lock_columns,
                                        G_N_ELEMENTS (lock_columns),
                                        sizeof (ZoeLockRow),
                                        .identify = identify_lock,
                                        .get_zone = get_lock };

static ZoeSheet *
answer_locks (const ZoeQuestion *question, GCancellable *cancellable, GError **error)
{
  ZoeScope scope = zoe_question_get_scope (question);
  ZoeLocks *locks = zoe_locks_new (question->capture, &scope, cancellable, error);
  return WRAP (&lock_kind, question, locks, zoe_locks_free);
}

static void
visit_longest_wait (ZoeView *view, const ZoeSheet *sheet, gconstpointer data)
{
  const ZoeLockRow *row = data;
  zoe_view_go_to_zone (view, ZOE_ANY_TRACK, row->lock, row->longest.start);
}

GtkWidget *
zoe_locks_page_new (ZoeView *view)
{
  static const ZoePageKind kind = { &lock_kind,    N_ ("Locks"), N_ ("No thread waited for a lock"),
                                    N_ ("Filter"), answer_locks, visit_longest_wait };
  return GTK_WIDGET (zoe_page_new (&kind, view));
}
