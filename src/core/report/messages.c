#include "report/messages.h"

#include "report/instants.h"
#include "report/notices.h"
#include "report/table.h"
#include "store/spans.h"

typedef struct {
  ZoeMessages *messages;
  const ZoeScope *scope;
  GArray *rows;
} Listing;

static void
list_message (const ZoeTrack *track, const ZoeZone *instant, ZoeBytes details, gpointer data)
{
  Listing *listing = data;
  ZoeDetail detail;
  g_autofree char *text = zoe_details_find (details, ZOE_DETAIL_MESSAGE, &detail)
                              ? g_utf8_make_valid (detail.text, (gssize) detail.natural)
                              : g_strdup ("");

  if (zoe_scope_has_name (listing->scope, text))
    g_array_append_vals (listing->rows,
                         &(ZoeMessage){ instant->start, instant->value,
                                        listing->messages->capture->sites[instant->site].name, track,
                                        g_string_chunk_insert (listing->messages->texts, text) },
                         1);
}

ZoeMessages *
zoe_messages_new (ZoeCapture *capture, const ZoeScope *scope, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) notices = zoe_notices_new (capture);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (ZoeMessage));
  g_autoptr (ZoeMessages) messages = g_new (ZoeMessages, 1);
  Listing listing = { messages, zoe_scope_or_all (scope), rows };

  *messages = (ZoeMessages){ .notices = zoe_notices_finish (notices),
                             zoe_capture_ref (capture),
                             g_string_chunk_new (4096) };
  if (!zoe_instants_visit_all (capture, listing.scope, ZOE_LANE_MESSAGES, list_message, &listing, cancellable,
                               error))
    return NULL;

  g_array_sort (rows, zoe_compare_starts);
  messages->rows = g_array_steal (rows, &messages->n_rows);
  return g_steal_pointer (&messages);
}

void
zoe_messages_free (ZoeMessages *messages)
{
  g_free (messages->rows);
  g_strfreev (messages->notices);
  zoe_capture_unref (messages->capture);
  g_string_chunk_free (messages->texts);
  g_free (messages);
}

char *
zoe_messages_print (const ZoeMessages *messages, ZoeReportStyle style)
{
  static const ZoeColumn columns[] = {
    { "time_ns", "Time" }, { "level", "Level" }, { "track", "Thread" }, { "text", "Message" }
  };
  ZoeTable *table = zoe_table_new (style, columns, G_N_ELEMENTS (columns));

  for (gsize i = 0; i < messages->n_rows; i++) {
    const ZoeMessage *message = &messages->rows[i];

    zoe_table_add_time (table, message->time - messages->capture->span.start);
    zoe_table_add_text (table, message->level_name);
    zoe_table_add_text (table, message->track->name);
    zoe_table_add_text (table, message->text);
  }
  return zoe_table_finish (table, "messages", messages->notices);
}
