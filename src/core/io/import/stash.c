#include "io/import/stash.h"

#include "io/error.h"

#define BLOCK_BITS 14 /* a ticket, less one, is a block's index and then this many bits of an offset */
#define BLOCK_SIZE (1U << BLOCK_BITS)
#define MOST_BLOCKS ((1U << (32 - BLOCK_BITS)) - 2)
#define WRITE_SIZE ((gsize) 256 << 10) /* the system takes large, aligned writes in half the time */

typedef struct {
  guint64 start;
  guint64 end;
} Block;

void
zoe_shelf_clear (ZoeShelf *shelf)
{
  g_clear_pointer (&shelf->file, zoe_chunk_file_unref);
  g_clear_pointer (&shelf->unwritten, g_free);
  for (int i = 0; i < ZOE_SHELF_SLOTS; i++)
    g_clear_pointer (&shelf->slots[i].bytes, g_byte_array_unref);
}

void
zoe_stash_clear (ZoeStash *stash)
{
  g_clear_pointer (&stash->blocks, g_array_unref);
  g_free (stash->tail);
  *stash = (ZoeStash){ 0 };
}

static guint32
count_blocks (const ZoeStash *stash)
{
  return stash->blocks != NULL ? stash->blocks->len : 0;
}

static void
write_to_shelf (ZoeShelf *shelf, const guint8 *bytes, gsize size)
{
  if (shelf->unwritten == NULL)
    shelf->unwritten = g_malloc (WRITE_SIZE);
  while (size > 0 && *shelf->error == NULL) {
    gsize held = shelf->size % WRITE_SIZE, count = MIN (size, WRITE_SIZE - held);

    memcpy (shelf->unwritten + held, bytes, count);
    shelf->size += count;
    bytes += count;
    size -= count;
    if (held + count == WRITE_SIZE &&
        (shelf->file != NULL || (shelf->file = zoe_chunk_file_new_spool (shelf->error)) != NULL))
      zoe_chunk_file_write_at (shelf->file, shelf->unwritten, WRITE_SIZE, shelf->size - WRITE_SIZE,
                               shelf->error);
  }
}

static gboolean
read_from_shelf (ZoeShelf *shelf, Block block, guint8 *bytes)
{
  guint64 written = shelf->size - shelf->size % WRITE_SIZE, middle = CLAMP (written, block.start, block.end);

  if (middle < block.end)
    memcpy (bytes + (middle - block.start), shelf->unwritten + (middle - written), block.end - middle);
  return middle == block.start ||
         zoe_chunk_file_read_at (shelf->file, bytes, middle - block.start, block.start, shelf->error) >= 0;
}

static gboolean
shelve_tail (ZoeShelf *shelf, ZoeStash *stash)
{
  Block block = { shelf->size, shelf->size + stash->used };

  if (*shelf->error == NULL && count_blocks (stash) == MOST_BLOCKS)
    g_set_error (shelf->error, ZOE_ERROR, ZOE_ERROR_LIMIT,
                 "Cannot read “%s”: the arguments of one thread take more than 4 GiB", shelf->name);
  write_to_shelf (shelf, stash->tail, stash->used);
  if (*shelf->error != NULL)
    return FALSE;

  if (stash->blocks == NULL)
    stash->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  g_array_append_val (stash->blocks, block);
  stash->used = 0;
  return TRUE;
}

guint32
zoe_stash_put (ZoeShelf *shelf, ZoeStash *stash, ZoeBytes bytes)
{
  guint32 size = (guint32) zoe_bytes_size (bytes), room = size + 3;

  if (size == 0 || (stash->used > 0 && stash->used + room > BLOCK_SIZE && !shelve_tail (shelf, stash)))
    return 0;
  if (stash->used + room > stash->capacity) {
    stash->capacity = MAX (stash->used + room, MIN (2 * stash->capacity, BLOCK_SIZE));
    stash->tail = g_realloc (stash->tail, stash->capacity);
  }

  guint32 ticket = (count_blocks (stash) << BLOCK_BITS | stash->used) + 1;
  stash->used = (guint32) (zoe_put_sized (stash->tail + stash->used, bytes) - stash->tail);
  return ticket;
}

static ZoeBytes
fetch_block (ZoeShelf *shelf, const ZoeStash *stash, guint32 index)
{
  const Block *block = &g_array_index (stash->blocks, Block, index);
  __auto_type slot = &shelf->slots[index % ZOE_SHELF_SLOTS];

  if (slot->end != block->end) {
    if (slot->bytes == NULL)
      slot->bytes = g_byte_array_new ();
    g_byte_array_set_size (slot->bytes, (guint) (block->end - block->start));
    if (*shelf->error != NULL || !read_from_shelf (shelf, *block, slot->bytes->data))
      g_byte_array_set_size (slot->bytes, 0);
    slot->end = block->end;
  }
  return zoe_bytes (slot->bytes->data, slot->bytes->len);
}

ZoeBytes
zoe_stash_get (ZoeShelf *shelf, const ZoeStash *stash, guint32 ticket)
{
  if (ticket == 0)
    return (ZoeBytes){ 0 };

  guint32 index = (ticket - 1) >> BLOCK_BITS;
  ZoeBytes block =
      index < count_blocks (stash) ? fetch_block (shelf, stash, index) : zoe_bytes (stash->tail, stash->used);

  zoe_get_run (&block, (ticket - 1) % BLOCK_SIZE);
  return zoe_get_sized (&block);
}
