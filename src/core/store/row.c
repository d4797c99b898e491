#include "store/row.h"

static inline guint32
tag_of (const ZoeZone *zone)
{
  return (zone->flags & 3) | zone->site << 2 | (zone->flags & ~3U) << ZOE_SITE_BITS;
}

static guint8
bits_for (guint64 value)
{
  return value == 0 ? 0 : (guint8) (64 - __builtin_clzll (value));
}

static ZoeBlock
measure_block (const ZoeZone *zones, guint32 count, gint64 *any_value)
{
  guint32 least_tag = G_MAXUINT32, most_tag = 0;
  gint64 lengths = 0, values = 0;

  for (guint32 i = 0; i < count; i++) {
    guint32 tag = tag_of (&zones[i]);
    least_tag = MIN (least_tag, tag);
    most_tag = MAX (most_tag, tag);
    lengths |= zones[i].end - zones[i].start;
    values |= zones[i].value;
  }
  *any_value |= values;

  ZoeBlock block = { .start = zones[0].start,
                     .tag = least_tag,
                     .start_bits = bits_for ((guint64) (zones[count - 1].start - zones[0].start)),
                     .length_bits = bits_for ((guint64) lengths),
                     .tag_bits = bits_for (most_tag - least_tag) };
  if (block.start_bits > ZOE_WIDEST_LOAD || block.length_bits > ZOE_WIDEST_LOAD) {
    /* Whole bytes keep every field aligned, so that a load reaches all 64 bits. */
    block.start_bits = block.length_bits = 64;
    block.tag_bits = 32;
  }
  return block;
}

typedef struct {
  guint8 *out;
  guint64 pending; /* the bits of the byte at `out` */
  guint used;
} BitWriter;

static inline void
write_field (BitWriter *writer, guint64 value, guint bits)
{
  guint64 word = writer->pending | value << writer->used;
  guint total = writer->used + bits;

  memcpy (writer->out, &word, sizeof word);
  writer->out += total / 8;
  writer->used = total % 8;
  writer->pending = total >= 64 ? 0 : word >> (total & ~7U);
}

static void
pack_block (ZoeBlock block, const ZoeZone *zones, guint32 count, guint8 *bits)
{
  BitWriter writer = { bits + block.offset, 0, 0 };
  guint times_bits = block.start_bits + block.length_bits, stride = times_bits + block.tag_bits;

  for (const ZoeZone *zone = zones; zone < zones + count; zone++) {
    guint64 start = (guint64) (zone->start - block.start), length = (guint64) (zone->end - zone->start);
    guint64 tag = tag_of (zone) - block.tag;

    if (stride <= ZOE_WIDEST_LOAD) {
      write_field (&writer, start | length << block.start_bits | tag << times_bits, stride);
    } else {
      write_field (&writer, start, block.start_bits);
      write_field (&writer, length, block.length_bits);
      write_field (&writer, tag, block.tag_bits);
    }
  }
}

gsize
zoe_row_init (ZoeRow *row, const ZoeZone *zones, guint32 count)
{
  guint32 n_blocks = (count + ZOE_BLOCK_ZONES - 1) / ZOE_BLOCK_ZONES, bytes = 0;
  g_autofree ZoeBlock *blocks = g_new (ZoeBlock, n_blocks);
  gint64 any_value = 0;

  row->count = count;
  for (guint32 i = 0, first = 0; i < n_blocks; i++, first += ZOE_BLOCK_ZONES) {
    guint32 size = zoe_row_block_end (row, first) - first;
    blocks[i] = measure_block (zones + first, size, &any_value);
    blocks[i].offset = bytes;
    bytes += (size * zoe_block_stride (&blocks[i]) + 7) / 8;
  }

  gsize n_values = any_value != 0 ? count : 0;
  gsize size = n_blocks * sizeof (ZoeBlock) + n_values * sizeof (gint64) + bytes + sizeof (guint64);
  row->blocks = memcpy (g_malloc (size), blocks, n_blocks * sizeof (ZoeBlock));

  gint64 *values = (gint64 *) (row->blocks + n_blocks);
  guint8 *bits = (guint8 *) (values + n_values);
  memset (bits + bytes, 0, sizeof (guint64));
  for (gsize i = 0; i < n_values; i++)
    values[i] = zones[i].value;
  for (guint32 i = 0, first = 0; i < n_blocks; i++, first += ZOE_BLOCK_ZONES)
    pack_block (blocks[i], zones + first, zoe_row_block_end (row, first) - first, bits);
  row->values = n_values > 0 ? values : NULL;
  row->bits = bits;
  return size;
}

void
zoe_row_clear (ZoeRow *row)
{
  g_free (row->blocks);
  g_free (row->details);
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
