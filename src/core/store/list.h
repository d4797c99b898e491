/* An array that grows an item at a time, for the hottest loops of loading. A GArray takes two calls for each,
 * and a page fault for every few. It is empty when zeroed. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct {
  char *data;
  guint len;
  gsize ready; /* bytes that can be written now */
  gsize capacity;
} ZoeList;

#define zoe_list_at(list, type, index) (((type *) (list)->data)[index])

void zoe_list_grow (ZoeList *list, gsize size);

/* Where the next `count` items go. The caller adds to `len`. */
static inline gpointer
zoe_list_room (ZoeList *list, gsize count, gsize item_size)
{
  if (G_UNLIKELY ((list->len + count) * item_size > list->ready))
    zoe_list_grow (list, (list->len + count) * item_size);
  return list->data + list->len * item_size;
}

static inline void
zoe_list_append (ZoeList *list, gconstpointer item, gsize size)
{
  memcpy (zoe_list_room (list, 1, size), item, size);
  list->len++;
}

static inline void
zoe_list_clear (ZoeList *list)
{
  g_free (list->data);
  *list = (ZoeList){ 0 };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeList, zoe_list_clear)
