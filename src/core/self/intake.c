#include "self/intake.h"

#include "collector/control/tap.h"

/* To link the collector would start it in every program that only reads captures. */
#pragma weak zoe_flush
#pragma weak zoe_now
#pragma weak zoe_tap_close
#pragma weak zoe_tap_list_counters
#pragma weak zoe_tap_open
#pragma weak zoe_tap_take

struct _ZoeIntake {
  ZoeTap *tap;
  ZoeLoader *loader;
  gint64 read_until; /* the time of the last pass that was loaded */
};

ZoeIntake *
zoe_intake_new (GError **error)
{
  if (zoe_tap_open == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 "This program cannot report on itself: it does not link libzoetrope");
    return NULL;
  }

  ZoeTap *tap = zoe_tap_open ();
  if (tap == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 "This program cannot report on itself: recording did not start");
    return NULL;
  }
  return g_memdup2 (&(ZoeIntake){ tap, zoe_loader_new (NULL, NULL) }, sizeof (ZoeIntake));
}

void
zoe_intake_free (ZoeIntake *intake)
{
  zoe_tap_close (intake->tap);
  zoe_loader_free (intake->loader);
  g_free (intake);
}

ZoeLoader *
zoe_intake_get_loader (ZoeIntake *intake)
{
  return intake->loader;
}

GHashTable *
zoe_intake_dup_first_totals (ZoeIntake *intake)
{
  GHashTable *totals = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  gsize count;
  const ZoeTapCounter *counters = zoe_tap_list_counters (intake->tap, &count);

  for (gsize i = 0; i < count; i++)
    g_hash_table_insert (totals, g_utf8_make_valid (counters[i].name, counters[i].length),
                         g_memdup2 (&counters[i].total, sizeof (double)));
  return totals;
}

static void
load_batch (ZoeIntake *intake, const ZoeTapBatch *batch, ZoeIntakeYield *yield)
{
  ZoeChunk chunk;

  for (gsize at = 0; at < batch->size; at += sizeof chunk.header + chunk.header.size) {
    memcpy (&chunk.header, batch->bytes + at, sizeof chunk.header);
    chunk.payload = batch->bytes + at + sizeof chunk.header;
    zoe_loader_add (intake->loader, &chunk, (ZoeChunkPlace){ 0 });

    if (chunk.header.kind == ZOE_CHUNK_PROGRESS)
      intake->read_until = chunk.header.last;
    else if (zoe_chunk_is_track (chunk.header.kind) || chunk.header.kind == ZOE_CHUNK_FRAMES)
      yield->latest = MAX (yield->latest, chunk.header.last);
  }
  yield->size += batch->size;
}

ZoeIntakeYield
zoe_intake_read (ZoeIntake *intake, gboolean waits)
{
  ZoeIntakeYield yield = { .latest = G_MININT64 };
  gint64 began = zoe_now ();
  ZoeTapBatch batch;

  /* It ends even if the other threads record faster than this one loads. */
  do {
    if (waits)
      zoe_flush ();
    batch = zoe_tap_take (intake->tap);
    load_batch (intake, &batch, &yield);
    free (batch.bytes);
    waits = TRUE;
  } while (batch.has_more && intake->read_until < began);
  return yield;
}
