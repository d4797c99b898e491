#include "store/row.h"

static inline guint32
tag_of (guint32 site, guint32 flags)
{
  return (flags & 3) | site << 2 | (flags & ~3U) << ZOE_SITE_BITS;
}

static guint8
bits_for (guint64 value)
{
  return value == 0 ? 0 : (guint8) (64 - __builtin_clzll (value));
}

static void
measure_block (ZoeBlock *block, const ZoeZone *zones, guint32 count, gint64 *any_value)
{
  guint32 least_site = G_MAXUINT32, most_site = 0, shared_flags = G_MAXUINT32, any_flags = 0;
  gint64 lengths = 0, values = 0;

  for (guint32 i = 0; i < count; i++) {
    least_site = MIN (least_site, zones[i].site);
    most_site = MAX (most_site, zones[i].site);
    shared_flags &= zones[i].flags;
    any_flags |= zones[i].flags;
    lengths |= zones[i].end - zones[i].start;
    values |= zones[i].value;
  }
  *any_value |= values;

  guint32 least_tag = tag_of (least_site, shared_flags), most_tag = tag_of (most_site, any_flags);
  block->start = zones[0].start;
  block->tag = least_tag;
  block->start_bits = bits_for ((guint64) (zones[count - 1].start - zones[0].start));
  block->length_bits = bits_for ((guint64) lengths);
  block->tag_bits = bits_for (most_tag - least_tag);
  if (block->start_bits > ZOE_WIDEST_LOAD || block->length_bits > ZOE_WIDEST_LOAD) {
    /* Whole bytes keep every field aligned, so that a load reaches all 64 bits. */
    block->start_bits = block->length_bits = 64;
    block->tag_bits = 32;
  }
}

typedef struct {
  guint8 *out;
  guint64 pending; /* the bits of the byte at `out` */
  guint used;
} BitWriter;

static inline void
write_narrow_field (BitWriter *writer, guint64 value, guint bits)
{
  guint64 word = writer->pending | value << writer->used;
  guint total = writer->used + bits;

  memcpy (writer->out, &word, sizeof word);
  writer->out += total / 8;
  writer->used = total % 8;
  writer->pending = word >> (total & ~7U);
}

static inline void
write_field (BitWriter *writer, guint64 value, guint bits)
{
  if (bits <= ZOE_WIDEST_LOAD)
    write_narrow_field (writer, value, bits);
  else
    writer->out = mempcpy (writer->out, &value, sizeof value);
}

/* A plain block's zones are one word each. Multiplying is a shift that needs no particular register. */
static void
pack_plain_block (const ZoeBlock *block, const ZoeZone *zones, guint32 count, guint8 *bits)
{
  const guint64 length_place = (guint64) 1 << block->start_bits,
                tag_place = length_place << block->length_bits;
  const guint64 origin = (guint64) block->start + block->tag * tag_place;
  const guint stride = zoe_block_stride (block);
  BitWriter writer = { bits + block->offset, 0, 0 };

  for (const ZoeZone *zone = zones; zone < zones + count; zone++)
    write_narrow_field (&writer,
                        (guint64) zone->start + (guint64) (zone->end - zone->start) * length_place +
                            (4 * zone->site + zone->flags) * tag_place - origin,
                        stride);
}

static void
pack_block (const ZoeBlock *block, const ZoeZone *zones, guint32 count, guint8 *bits)
{
  BitWriter writer = { bits + block->offset, 0, 0 };

  for (const ZoeZone *zone = zones; zone < zones + count; zone++) {
    write_field (&writer, (guint64) (zone->start - block->start), block->start_bits);
    write_field (&writer, (guint64) (zone->end - zone->start), block->length_bits);
    write_field (&writer, tag_of (zone->site, zone->flags) - block->tag, block->tag_bits);
  }
}

gsize
zoe_row_init (ZoeRow *row, const ZoeZone *zones, guint32 count, gpointer memory)
{
  ZoeBlock *block = memory;
  guint8 *bits = (guint8 *) (block + (count + ZOE_BLOCK_ZONES - 1) / ZOE_BLOCK_ZONES);
  guint32 bytes = 0;
  gint64 any_value = 0;

  *row = (ZoeRow){ count, block, bits, NULL, row->details };
  for (guint32 first = 0; first < count; block++, first += ZOE_BLOCK_ZONES) {
    guint32 size = zoe_row_block_end (row, first) - first;

    measure_block (block, zones + first, size, &any_value);
    block->offset = bytes;
    (zoe_block_is_plain (block) ? pack_plain_block : pack_block) (block, zones + first, size, bits);
    bytes += (size * zoe_block_stride (block) + 7) / 8;
  }
  memset (bits + bytes, 0, sizeof (guint64));

  gint64 *values = (gint64 *) bits + (bytes + 7) / 8, *end = values;
  for (guint32 i = 0; any_value != 0 && i < count; i++)
    *end++ = zones[i].value;
  row->values = any_value != 0 ? values : NULL;
  return (gsize) ((guint8 *) end - (guint8 *) memory);
}

void
zoe_row_move (ZoeRow *row, gconstpointer from, gpointer to)
{
  const guint8 *old = (const guint8 *) row->blocks;
  guint8 *start = (guint8 *) to + (old - (const guint8 *) from);

  row->blocks = (ZoeBlock *) start;
  row->bits = start + (row->bits - old);
  if (row->values != NULL)
    row->values = (const gint64 *) (start + ((const guint8 *) row->values - old));
}

ZoeZone
zoe_row_get (const ZoeRow *row, guint32 index)
{
  ZoeBlockReader reader = zoe_block_reader (row, index);
  ZoeZone zone = zoe_block_read (&reader);

  zone.value = row->values != NULL ? row->values[index] : 0;
  return zone;
}

guint32
zoe_row_find (const ZoeRow *row, gint64 time)
{
  guint32 low = 0, high = row->count;

  while (low < high) {
    guint32 middle = (low + high) / 2, block = middle / ZOE_BLOCK_ZONES;

    /* The blocks' own starts settle most steps without touching the zones. */
    if (row->blocks[block].start >= time)
      high = MAX (low, block * ZOE_BLOCK_ZONES);
    else if ((block + 1) * ZOE_BLOCK_ZONES < row->count && row->blocks[block + 1].start < time)
      low = (block + 1) * ZOE_BLOCK_ZONES;
    else if (zoe_row_get (row, middle).end >= time)
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}
