#include "ui/pages/slots.h"

struct _ZoeSlots {
  GObject parent_instance;

  guint count;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return ZOE_SLOTS (model)->count;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < ZOE_SLOTS (model)->count ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
init_list_model (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (ZoeSlots, zoe_slots, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model))

void
zoe_slots_set_count (ZoeSlots *self, guint count)
{
  guint old = self->count, kept = MIN (old, count);
  self->count = count;
  if (count != old)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, old - kept, count - kept);
}

static void
zoe_slots_class_init (ZoeSlotsClass *klass)
{
}

static void
zoe_slots_init (ZoeSlots *self)
{
}
