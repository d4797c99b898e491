#include "io/import/names.h"

#define FIRST_SLOTS 1024
#define BLOCK_SIZE ((gsize) 64 << 10)

void
zoe_names_init (ZoeNames *names)
{
  *names = (ZoeNames){ g_new0 (ZoeNamed *, FIRST_SLOTS), FIRST_SLOTS - 1,
                       .seed = (guint64) g_random_int () << 32 | g_random_int (),
                       .blocks = g_ptr_array_new_with_free_func (g_free) };
}

void
zoe_names_clear (ZoeNames *names)
{
  g_free (names->slots);
  g_ptr_array_unref (names->blocks);
}

gpointer
zoe_names_allocate (ZoeNames *names, gsize size)
{
  size = (size + 7) & ~(gsize) 7;
  if (size > names->spare_size) {
    names->spare_size = MAX (size, BLOCK_SIZE);
    names->spare = g_malloc0 (names->spare_size + ZOE_JSON_PADDING);
    g_ptr_array_add (names->blocks, names->spare);
  }
  names->spare_size -= size;
  names->spare += size;
  return names->spare - size;
}

static inline guint64
mix (guint64 a, guint64 b)
{
  unsigned __int128 product = (unsigned __int128) a * b;
  return (guint64) product ^ (guint64) (product >> 64);
}

static inline __attribute__ ((always_inline)) guint64
hash_text (ZoeString text, guint64 hash, guint64 seed)
{
  guint64 tail[2];

  for (gsize i = 0; i + 16 < text.size; i += 16)
    hash = mix (zoe_load (text.at + i, 8) ^ seed, zoe_load (text.at + i + 8, 8) ^ hash);
  zoe_load_tail (text.at, text.size, tail);
  return mix (tail[0] ^ seed, tail[1] ^ (hash + text.size));
}

static void
put (ZoeNames *names, ZoeNamed *name)
{
  gsize slot = name->hash & names->mask;

  while (names->slots[slot] != NULL)
    slot = (slot + 1) & names->mask;
  names->slots[slot] = name;
}

G_GNUC_NO_INLINE static ZoeNamed *
add (ZoeNames *names, guint64 domain, guint32 hash, ZoeString first, ZoeString second)
{
  ZoeNamed *name = zoe_names_allocate (names, sizeof *name + first.size + second.size + 2);

  *name = (ZoeNamed){ domain, hash, ++names->count, { (guint32) first.size, (guint32) second.size } };
  memcpy (name->text, first.at, first.size);
  memcpy (name->text + first.size + 1, second.at, second.size);

  if (names->count > names->mask / 3) {
    g_autofree ZoeNamed **old = names->slots;
    gsize count = names->mask + 1;

    names->slots = g_new0 (ZoeNamed *, 2 * count);
    names->mask = 2 * count - 1;
    for (gsize i = 0; i < count; i++)
      if (old[i] != NULL)
        put (names, old[i]);
  }
  put (names, name);
  return name;
}

ZoeNamed *
zoe_names_get (ZoeNames *names, guint64 domain, ZoeString first, ZoeString second)
{
  guint64 state = hash_text (first, (domain + 1) * ZOE_ODD_BITS, names->seed);

  if (second.size > 0)
    state = hash_text (second, state, names->seed);

  guint32 hash = (guint32) mix (state, ZOE_ODD_BITS);
  for (gsize slot = hash & names->mask; names->slots[slot] != NULL; slot = (slot + 1) & names->mask) {
    ZoeNamed *name = names->slots[slot];

    if (name->hash == hash && name->domain == domain && zoe_named_is (name, first, second))
      return name;
  }
  return add (names, domain, hash, first, second);
}
