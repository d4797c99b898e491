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
} ZoeNamed;

typedef struct {
  ZoeNamed **slots;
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
ZoeNamed *zoe_names_get (ZoeNames *names, guint64 domain, ZoeString first, ZoeString second);

/* Zeroed memory that lasts as long as the table. */
gpointer zoe_names_allocate (ZoeNames *names, gsize size);

/* It is followed by padding. */
static inline ZoeString
zoe_named_text (const ZoeNamed *name)
{
  return (ZoeString){ name->text, name->sizes[0] };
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
zoe_is_same_text (const char *known, ZoeString text)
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
zoe_is_same_padded (const char *known, ZoeString text)
{
  for (gsize at = 0;; at += 2 * sizeof (ZoeSixteen)) {
    gsize low = zoe_sixteen_first (zoe_sixteen_at (known + at) != zoe_sixteen_at (text.at + at));
    gsize high = zoe_sixteen_first (zoe_sixteen_at (known + at + sizeof (ZoeSixteen)) !=
                                    zoe_sixteen_at (text.at + at + sizeof (ZoeSixteen)));
    gsize same = low + high * (low / sizeof (ZoeSixteen));

    if (at + same >= text.size)
      return TRUE;
    if (same < 2 * sizeof (ZoeSixteen))
      return FALSE;
  }
}

static inline __attribute__ ((always_inline)) gboolean
zoe_named_is (const ZoeNamed *name, ZoeString first, ZoeString second)
{
  return name->sizes[0] == first.size && name->sizes[1] == second.size &&
         zoe_is_same_text (name->text, first) &&
         (second.size == 0 || zoe_is_same_text (name->text + first.size + 1, second));
}
