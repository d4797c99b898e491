/* One table for all that a trace names by text. An entry is found by a domain and two texts, and never moves.
 */
#pragma once

#include "io/import/json.h"

#define ZOE_ODD_BITS G_GUINT64_CONSTANT (0x9e3779b97f4a7c15) /* a multiplier that spreads bits well */

typedef struct {
  guint64 domain;
  guint32 hash;
  guint32 number; /* in order of creation, from 1 */
  guint32 sizes[2];
  union { /* the user's, and zero at first */
    gpointer item;
    struct {
      guint32 site;
      union {
        guint32 site_owner;
        guint32 next_key; /* the site of the one that followed it last */
      };
    };
  };
  char text[]; /* both, each with a zero byte after it */
} ZoeName;

typedef struct {
  ZoeName **slots;
  gsize mask;
  guint32 count;
  guint64 seed;
  GPtrArray *blocks;
  char *spare;
  gsize spare_size;
} ZoeNames;

void zoe_names_init (ZoeNames *names);
void zoe_names_clear (ZoeNames *names);

/* Adds it if it is new. */
ZoeName *zoe_names_get (ZoeNames *names, guint64 domain, ZoeText first, ZoeText second);

/* Zeroed memory that lasts as long as the table. */
gpointer zoe_names_allocate (ZoeNames *names, gsize size);

/* It is followed by padding. */
static inline ZoeText
zoe_name_text (const ZoeName *name)
{
  return (ZoeText){ name->text, name->sizes[0] };
}

static inline guint64
zoe_load (const char *at, gsize size)
{
  guint64 word = 0;

  memcpy (&word, at, size);
  return word;
}

/* The last 16 bytes, or all of a shorter text, as two words. Their loads may overlap. */
static inline __attribute__ ((always_inline)) void
zoe_load_tail (const char *at, gsize size, guint64 words[2])
{
  if (size >= 8) {
    words[0] = zoe_load (at + size - MIN (size, 16), 8);
    words[1] = zoe_load (at + size - 8, 8);
  } else if (size >= 4) {
    words[0] = zoe_load (at, 4);
    words[1] = zoe_load (at + size - 4, 4);
  } else {
    words[0] = size > 0
                   ? zoe_load (at, 1) | zoe_load (at + size / 2, 1) << 8 | zoe_load (at + size - 1, 1) << 16
                   : 0;
    words[1] = 0;
  }
}

static inline __attribute__ ((always_inline)) gboolean
zoe_is_same_text (const char *known, ZoeText text)
{
  guint64 ours[2], theirs[2];

  if (text.size > 16)
    return memcmp (known, text.at, text.size) == 0;
  zoe_load_tail (known, text.size, ours);
  zoe_load_tail (text.at, text.size, theirs);
  return ((ours[0] ^ theirs[0]) | (ours[1] ^ theirs[1])) == 0;
}

/* Both are followed by padding. */
static inline __attribute__ ((always_inline)) gboolean
zoe_is_same_padded (const char *known, ZoeText text)
{
  for (gsize at = 0;; at += 2 * sizeof (ZoeBlock)) {
    gsize low = zoe_block_first (zoe_block_at (known + at) != zoe_block_at (text.at + at));
    gsize high = zoe_block_first (zoe_block_at (known + at + sizeof (ZoeBlock)) !=
                                  zoe_block_at (text.at + at + sizeof (ZoeBlock)));
    gsize same = low + high * (low / sizeof (ZoeBlock));

    if (at + same >= text.size)
      return TRUE;
    if (same < 2 * sizeof (ZoeBlock))
      return FALSE;
  }
}

static inline __attribute__ ((always_inline)) gboolean
zoe_name_is (const ZoeName *name, ZoeText first, ZoeText second)
{
  return name->sizes[0] == first.size && name->sizes[1] == second.size &&
         zoe_is_same_text (name->text, first) &&
         (second.size == 0 || zoe_is_same_text (name->text + first.size + 1, second));
}
