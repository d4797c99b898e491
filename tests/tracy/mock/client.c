/* It fails where Tracy would: on a zone that ends out of order, and on a name whose address changes. */
#include <glib.h>
#include <tracy/TracyC.h>

static guint32 depth;
static gint64 gpu_time;
static char allocated[64];

static const char *
check_address (const char *name)
{
  static GHashTable *known;

  known = known != NULL ? known : g_hash_table_new (g_str_hash, g_str_equal);
  if (!g_hash_table_contains (known, name))
    g_hash_table_insert (known, g_strdup (name), (gpointer) name);
  g_assert_true (g_hash_table_lookup (known, name) == name);
  return name;
}

uint64_t
___tracy_alloc_srcloc_name (uint32_t line, const char *file, size_t file_size, const char *function,
                            size_t function_size, const char *name, size_t size, uint32_t color)
{
  return (uint64_t) g_snprintf (allocated, sizeof allocated, "%.*s", (int) size, name);
}

TracyCZoneCtx
___tracy_emit_zone_begin (const struct ___tracy_source_location_data *place, int32_t active)
{
  g_print ("%s%.0u(", place->name != NULL ? place->name : place->function, place->color);
  return (TracyCZoneCtx){ ++depth, active };
}

TracyCZoneCtx
___tracy_emit_zone_begin_alloc (uint64_t place, int32_t active)
{
  return ___tracy_emit_zone_begin (&(struct ___tracy_source_location_data){ allocated }, active);
}

void
___tracy_emit_zone_end (TracyCZoneCtx zone)
{
  g_assert_cmpuint (zone.id, ==, depth);
  g_print (--depth == 0 ? ")\n" : ")");
}

void
___tracy_emit_zone_text (TracyCZoneCtx zone, const char *text, size_t size)
{
  g_assert_cmpuint (zone.id, ==, depth);
  g_print ("[%.*s]", (int) size, text);
}

void
___tracy_emit_message (const char *text, size_t size, int32_t stack_depth)
{
  g_print ("message %.*s\n", (int) size, text);
}

void
___tracy_emit_plot (const char *name, double value)
{
  g_print ("plot %s %g\n", check_address (name), value);
}

void
___tracy_emit_frame_mark (const char *name)
{
  g_print ("frame %s\n", name != NULL ? check_address (name) : "main");
}

void
___tracy_emit_frame_mark_start (const char *name)
{
  g_print ("start %s\n", check_address (name));
}

void
___tracy_emit_frame_mark_end (const char *name)
{
  g_print ("end %s\n", check_address (name));
}

void
___tracy_set_thread_name (const char *name)
{
  g_print ("thread %s\n", name);
}

void
___tracy_emit_gpu_new_context_serial (struct ___tracy_gpu_new_context_data data)
{
  gpu_time = data.gpuTime;
}

void
___tracy_emit_gpu_context_name_serial (struct ___tracy_gpu_context_name_data data)
{
  g_print ("context %.*s\n", data.len, data.name);
}

void
___tracy_emit_gpu_zone_begin_serial (struct ___tracy_gpu_zone_begin_data data)
{
  const struct ___tracy_source_location_data *place = GSIZE_TO_POINTER (data.srcloc);
  g_print ("%s<%u ", place->name, data.queryId);
}

void
___tracy_emit_gpu_zone_begin_alloc_serial (struct ___tracy_gpu_zone_begin_data data)
{
  g_print ("%s<%u ", allocated, data.queryId);
}

void
___tracy_emit_gpu_zone_end_serial (struct ___tracy_gpu_zone_end_data data)
{
  g_print ("%u> ", data.queryId);
}

void
___tracy_emit_gpu_time_serial (struct ___tracy_gpu_time_data data)
{
  g_assert_cmpint (data.gpuTime, >=, gpu_time);
  g_print ("t%u", data.queryId);
}
