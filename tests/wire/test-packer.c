/* Reads packed events back as docs/format.md says to, apart from the real decoder. */
#include "wire/packer.h"
#include "wire/site.h"

#include <glib.h>

typedef struct {
  gint64 time;
  guint32 site; /* 0 for an end */
  guint32 flags;
} Event;

static void
read_event (ZoeTrackChunk *chunk, ZoeSection codes, guint32 site, gint64 *time, GArray *events)
{
  guint8 flags = 0;

  *time += (gint64) zoe_get_elapsed (zoe_get_byte (&chunk->sections[codes]),
                                     &chunk->sections[ZOE_SECTION_EXTRA], &flags);
  Event event = { *time, site, flags };
  g_array_append_val (events, event);
}

static GArray *
unpack (const guint8 *payload, gsize size)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (Event));
  ZoeTrackChunk chunk;

  g_assert_false (zoe_track_chunk_parse (&chunk, payload, size - 1));
  g_assert_true (zoe_track_chunk_parse (&chunk, payload, size));

  ZoeBytes *sections = chunk.sections;
  gint64 time = chunk.prefix.time;
  while (zoe_bytes_remain (&sections[ZOE_SECTION_SHAPE])) {
    guint8 shape = zoe_get_byte (&sections[ZOE_SECTION_SHAPE]);
    guint64 ends = shape & 7, top = shape >> 3;

    if (ends == ZOE_SHAPE_MANY_ENDS)
      ends += zoe_get_varint (&sections[ZOE_SECTION_RUNS]);
    for (; ends > 0; ends--)
      read_event (&chunk, ZOE_SECTION_END, 0, &time, events);
    if (top == ZOE_SHAPE_WIDE_SITE)
      top = zoe_get_varint (&sections[ZOE_SECTION_EXTRA]);
    read_event (&chunk, ZOE_SECTION_BEGIN, (guint32) top << 8 | zoe_get_byte (&sections[ZOE_SECTION_SITE]),
                &time, events);
  }
  while (zoe_bytes_remain (&sections[ZOE_SECTION_END]))
    read_event (&chunk, ZOE_SECTION_END, 0, &time, events);
  for (int i = 0; i < ZOE_N_SECTIONS; i++)
    g_assert_true (!sections[i].failed && sections[i].at == sections[i].end);
  return events;
}

static gint64
random_step (GRand *random)
{
  const gint64 edges[] = { 1, ZOE_CODE_TWO_BYTES, 256, ZOE_TWO_BYTE_LIMIT, (gint64) 1 << 40 };
  return edges[g_rand_int_range (random, 0, G_N_ELEMENTS (edges))] + g_rand_int_range (random, -1, 2);
}

static void
test_full_chunk (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GArray) written = g_array_new (FALSE, FALSE, sizeof (Event));
  g_autofree ZoePacker *packer = g_new (ZoePacker, 1);
  gint64 time = -ZOE_MAX_TIME;
  guint depth = 0, zones = 0;
  gboolean rising = TRUE;

  zoe_packer_start (packer, time, NULL, 0);
  while (zoe_packer_room (packer) > 0) {
    Event event = { .time = time += random_step (random) };

    rising = depth == 0 || rising != (g_rand_int_range (random, 0, 6) == 0);
    if (rising) {
      event.site = ZOE_FIRST_SITE + (g_rand_int (random) >> g_rand_int_range (random, 12, 32));
      zoe_pack_begin (packer, &packer->cursor, event.site, time);
    } else if (g_rand_int_range (random, 0, 10) == 0) {
      event.flags = ZOE_END_UNFINISHED;
      zoe_packer_add_flagged_end (packer, time, ZOE_END_UNFINISHED, ZOE_NO_DETAILS);
    } else {
      zoe_pack_end (&packer->cursor, time);
    }
    depth = rising ? depth + 1 : depth - 1;
    zones += !rising;
    g_array_append_val (written, event);
  }

  gsize size = zoe_packer_finish (packer);
  g_autofree guint8 *payload = g_malloc (size);
  zoe_packer_write (packer, payload);

  g_autoptr (GArray) read = unpack (payload, size);
  g_assert_cmpmem (read->data, read->len * sizeof (Event), written->data, ZOE_PACK_EVENTS * sizeof (Event));
  g_assert_cmpuint (packer->header.zones, ==, zones);
  g_assert_cmpint (packer->header.first, ==, g_array_index (written, Event, 0).time);
  g_assert_cmpint (packer->header.last, ==, time);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/packer/full-chunk", test_full_chunk);
  return g_test_run ();
}
