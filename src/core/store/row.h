/* The zones of one lane and depth in one segment, in blocks whose fields are only as wide as they need. */
#pragma once

#include "store/zone.h"

#define ZOE_BLOCK_ZONES 64
#define ZOE_WIDEST_LOAD 56 /* bits that one unaligned load reaches, from any bit */

/* A zone is three bit fields: its start and its tag, above the block's least, and its length. */
typedef struct {
  gint64 start;
  guint32 offset; /* into the row's bits, in bytes */
  guint32 tag;
  guint8 start_bits;
  guint8 length_bits;
  guint8 tag_bits;
} ZoeBlock;

typedef struct {
  guint32 count;
  ZoeBlock *blocks;
  const guint8 *bits;   /* after the blocks, as are the values */
  const gint64 *values; /* NULL when all are 0 */
  guint32 *details; /* NULL when no zone has any. Otherwise where each zone's start, from here, in bytes */
} ZoeRow;

/* The most that a row of `count` zones can write. */
static inline gsize
zoe_row_most_size (guint32 count)
{
  return (count / ZOE_BLOCK_ZONES + 1) * sizeof (ZoeBlock) + (count + 1) * sizeof (ZoeZone);
}

/* Packs zones that are in order and do not overlap. It leaves `details` as they are. Returns the bytes used
 * at `memory`, a multiple of eight. Reading may touch the eight after them. */
gsize zoe_row_init (ZoeRow *row, const ZoeZone *zones, guint32 count, gpointer memory);

/* After those bytes have been copied. */
void zoe_row_move (ZoeRow *row, gconstpointer from, gpointer to);

ZoeZone zoe_row_get (const ZoeRow *row, guint32 index);

/* They last as long as the row. Their keys are the store's sites. */
static inline ZoeBytes
zoe_row_get_details (const ZoeRow *row, guint32 index)
{
  if (row->details == NULL)
    return ZOE_NO_DETAILS;
  return zoe_bytes ((const guint8 *) row->details + row->details[index],
                    row->details[index + 1] - row->details[index]);
}

/* The index of the first zone that ends at or after `time`, or the count. */
guint32 zoe_row_find (const ZoeRow *row, gint64 time);

/* Reads a block's zones one after another. Loops keep one in a local, so that it stays in registers. */
typedef struct {
  const guint8 *bits;
  gsize at;
  ZoeBlock block;
  guint64 start_mask;
  guint64 length_mask;
  guint64 tag_mask;
} ZoeBlockReader;

static inline guint64
zoe_low_bits (guint bits)
{
  return bits == 64 ? G_MAXUINT64 : ((guint64) 1 << bits) - 1;
}

static inline guint
zoe_block_stride (const ZoeBlock *block)
{
  return (guint) block->start_bits + block->length_bits + block->tag_bits;
}

/* A tag is the two shape bits, the site, and then the rare flags, where they do not widen most blocks. */
static inline guint32
zoe_tag_site (guint32 tag)
{
  return tag >> 2 & (ZOE_STORE_MAX_SITES - 1);
}

/* One load gives any of its zones, and none has a rare flag. */
static inline gboolean
zoe_block_is_plain (const ZoeBlock *block)
{
  return zoe_block_stride (block) <= ZOE_WIDEST_LOAD &&
         (block->tag + zoe_low_bits (block->tag_bits)) >> (2 + ZOE_SITE_BITS) == 0;
}

static inline guint64
zoe_block_load (const guint8 *bits, gsize at)
{
  guint64 word;

  memcpy (&word, bits + at / 8, sizeof word);
  return word >> at % 8;
}

static inline ZoeBlockReader
zoe_block_reader (const ZoeRow *row, guint32 index)
{
  ZoeBlock block = row->blocks[index / ZOE_BLOCK_ZONES];
  gsize stride = zoe_block_stride (&block);

  return (ZoeBlockReader){
    row->bits + block.offset,        index % ZOE_BLOCK_ZONES * stride, block,
    zoe_low_bits (block.start_bits), zoe_low_bits (block.length_bits), zoe_low_bits (block.tag_bits)
  };
}

/* Where the block that holds `index` ends. */
static inline guint32
zoe_row_block_end (const ZoeRow *row, guint32 index)
{
  return MIN ((index / ZOE_BLOCK_ZONES + 1) * ZOE_BLOCK_ZONES, row->count);
}

static inline guint64
zoe_block_read_field (ZoeBlockReader *reader, guint bits, guint64 mask)
{
  guint64 word = zoe_block_load (reader->bits, reader->at);
  reader->at += bits;
  return word & mask;
}

/* Gives all of a zone but its value. */
static inline ZoeZone
zoe_block_read (ZoeBlockReader *reader)
{
  gint64 start = reader->block.start +
                 (gint64) zoe_block_read_field (reader, reader->block.start_bits, reader->start_mask);
  gint64 length = (gint64) zoe_block_read_field (reader, reader->block.length_bits, reader->length_mask);
  guint32 tag =
      reader->block.tag + (guint32) zoe_block_read_field (reader, reader->block.tag_bits, reader->tag_mask);

  return (ZoeZone){ start, start + length, 0, zoe_tag_site (tag), (tag & 3) | (tag >> ZOE_SITE_BITS & ~3U) };
}

typedef struct {
  guint64 start; /* after the block's */
  guint64 length;
  guint32 tag;
} ZoeBlockEntry;

/* The same, quicker, for a plain block. */
static inline ZoeBlockEntry
zoe_block_read_plain (ZoeBlockReader *reader)
{
  guint64 word = zoe_block_load (reader->bits, reader->at), rest = word >> reader->block.start_bits;

  reader->at += zoe_block_stride (&reader->block);
  return (ZoeBlockEntry){ word & reader->start_mask, rest & reader->length_mask,
                          reader->block.tag +
                              (guint32) (rest >> reader->block.length_bits & reader->tag_mask) };
}
