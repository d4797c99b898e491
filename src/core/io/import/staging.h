/* A trace between its text and its chunks. The stages that fill it in, and then empty it, share this. */
#pragma once

#include "io/composer.h"
#include "io/import/event.h"
#include "io/import/import.h"
#include "io/import/names.h"
#include "io/import/repairs.h"
#include "io/import/stash.h"
#include "store/list.h"

#define ZOE_PLACE_BITS 22
#define ZOE_RECENT_THREAD_BITS 8
#define ZOE_RECENT_PLACE_BITS 11
#define ZOE_NO_SLICE G_MAXUINT32

/* The low half of a name's domain. The high half says whose it is. */
typedef enum {
  ZOE_DOMAIN_TEXT,
  ZOE_DOMAIN_KEY,
  ZOE_DOMAIN_PLACE,
  ZOE_DOMAIN_PROCESS,
  ZOE_DOMAIN_THREAD,
  ZOE_DOMAIN_ID,
  ZOE_DOMAIN_FLOW,
  ZOE_DOMAIN_ASYNC,
  ZOE_DOMAIN_OLD_ASYNC,
  ZOE_DOMAIN_PROFILE,
  ZOE_DOMAIN_SAMPLED_THREAD,
  ZOE_DOMAIN_STACK_FRAME,
} ZoeDomain;

/* What a known producer means by a name or a category. */
typedef enum {
  ZOE_ROLE_NONE,
  ZOE_ROLE_STEP,
  ZOE_ROLE_LAUNCH,
  ZOE_ROLE_GPU_WORK,
  ZOE_ROLE_GPU_ANNOTATION,
  ZOE_ROLE_TOTAL,
} ZoeRole;

/* A name with its category and colour. */
typedef struct {
  ZoeNamed *name; /* these two are texts */
  ZoeNamed *category;
  guint32 index;
  guint32 color;
  ZoeRole role;
  guint32 first_key; /* a guess at its site */
  guint64 step;
  guint32 site; /* in the process that last used it */
  guint32 site_owner;
} ZoePlace;

typedef enum {
  ZOE_SLICE_WHOLE,
  ZOE_SLICE_UNFINISHED,
  ZOE_SLICE_BEGIN, /* these two until they are paired */
  ZOE_SLICE_END,
  ZOE_SLICE_SPENT, /* an end that has been */
  ZOE_SLICE_INSTANT,
  ZOE_SLICE_STEP_INTO, /* of an old async slice */
  ZOE_SLICE_STEP_PAST,
} ZoeSliceKind;

typedef struct {
  gint64 start;
  union {
    gint64 end;
    double value; /* of a counter */
  };
  guint32 place : ZOE_PLACE_BITS;
  guint32 kind : 4;
  guint32 lane : 6;
  guint32 details; /* a ticket */
  guint32 order;   /* in the file, among those of its thread or among the async ones */
  union {
    guint32 line;
    guint32 parent; /* once nested: an index, or ZOE_NO_SLICE */
  };
} ZoeSlice;

_Static_assert(sizeof (ZoeSlice) == 32, "the memory that a slice takes until it is composed");

/* Arrays here are NULL until they have something. */
typedef struct {
  const ZoeNamed *id;
  const ZoeNamed *name; /* these two are NULL unless given */
  const ZoeNamed *labels;
  double sort_index;
  guint32 index;
  guint32 rank; /* among the processes that are shown */
  guint32 n_tracks;
  guint64 n_slices;
  gboolean is_minor; /* it has no name or place of its own, and next to nothing in it */
  guint32 first_async_item;
  guint32 n_async_items;
  guint32 thread_length_key; /* the site of "tdur", once it is used */
  GPtrArray *keys;   /* of its arguments. They become its first sites, so details are packed only once */
  ZoeList *instants; /* these two are of ZoeSlice */
  ZoeList *counters;
  ZoeList *arrows; /* that arrive in it */
} ZoeStagedProcess;

typedef struct ZoeStagedThread {
  ZoeStagedProcess *process;
  const ZoeNamed *id;
  const ZoeNamed *name;
  double sort_index;
  const struct ZoeStagedThread *base; /* itself, or the thread whose samples or annotations it holds */
  struct ZoeStagedThread *annotations;
  guint32 index;
  guint32 number; /* of its track, or 0 if it has none */
  guint8 kind;    /* a ZoeTrackKind */
  guint8 flags;   /* as ZOE_TRACK_INVENTED */
  guint8 n_lanes;
  guint8 has_flows;
  ZoeList *slices; /* these two are of ZoeSlice */
  ZoeList *instants;
  ZoeStash stash;
  ZoeStash instants_stash; /* apart, since they are composed after the slices */
} ZoeStagedThread;

typedef struct {
  ZoeImport *import;
  GError *error; /* the first; it stops the import */
  ZoeJson json;
  ZoeRepairs repairs[ZOE_N_REPAIRS];
  GPtrArray *information;  /* a key and then a value, for each */
  struct ZoeOwnTrace *own; /* for Zoetrope's own export, which is not staged */

  ZoeNames names;
  GPtrArray *places;
  GPtrArray *processes;
  GPtrArray *threads;
  ZoeNamed *recent_threads[1 << ZOE_RECENT_THREAD_BITS]; /* by the end of their id */
  const ZoeNamed *recent_places[1 << ZOE_RECENT_PLACE_BITS];
  ZoeShelf shelf;
  ZoeStash stash;  /* for what is on no thread */
  guint8 *details; /* room to pack those of one event */
  ZoeSpan span;
  gint64 origin;

  ZoeList *flow_ends;
  ZoeList *async_events;
  ZoeList *async_threads; /* of guint32: for each of those, by its order */
  ZoeList *async_items;
  ZoeList *launches;
  GPtrArray *profiles;
  gint64 excess_slices; /* made from samples, beyond their allowance */
  ZoeList *frames;      /* of ZoeFrame */
  const ZoeStagedThread *frame_thread;
} ZoeStaging;

void zoe_staging_init (ZoeStaging *trace, ZoeImport *import);
void zoe_staging_clear (ZoeStaging *trace);

/* For a limit that is passed. */
void zoe_staging_fail (ZoeStaging *trace, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* FALSE after an error, or once the import is cancelled. */
gboolean zoe_staging_may_go_on (ZoeStaging *trace);

/* `line` is 0 if it is not known. */
void zoe_note_repair (ZoeStaging *trace, ZoeRepairKind kind, guint64 line);
void zoe_staging_add_information (ZoeStaging *trace, ZoeString key, ZoeString value);

/* Gives the notices, and the information, to one of its processes. */
void zoe_staging_add_facts (const ZoeStaging *trace, ZoeComposer *composer);

/* The first of many ids in a row, none of them 0. They are random, as those of a recording are. */
static inline guint32
zoe_choose_process_ids (void)
{
  return (guint32) g_random_int_range (1, G_MAXINT32);
}

/* Each is made if it is new. */
ZoeNamed *zoe_staging_get_text (ZoeStaging *trace, ZoeString text);
ZoePlace *zoe_staging_get_place (ZoeStaging *trace, ZoeString name, ZoeString category, guint32 color);
ZoeStagedProcess *zoe_staging_get_process (ZoeStaging *trace, ZoeString pid);
ZoeStagedThread *zoe_staging_get_thread (ZoeStaging *trace, ZoeString pid, ZoeString tid);

/* The same place, for texts that are followed by padding, and no colour. */
ZoePlace *zoe_staging_get_event_place (ZoeStaging *trace, ZoeString name, ZoeString category);

/* A new track beside a thread, with ZOE_TRACK_SAMPLED or ZOE_TRACK_INVENTED. */
ZoeStagedThread *zoe_staging_add_companion (ZoeStaging *trace, const ZoeStagedThread *base, guint8 flags);

static inline ZoeNamed *
zoe_staging_get_name (ZoeStaging *trace, ZoeDomain domain, guint32 owner, ZoeString first, ZoeString second)
{
  return zoe_names_get (&trace->names, (guint64) owner << 32 | domain, first, second);
}

static inline ZoePlace *
zoe_place_at (const ZoeStaging *trace, guint32 index)
{
  return trace->places->pdata[index];
}

static inline ZoeString
zoe_field_text (ZoeStaging *trace, const ZoeRawEvent *event, ZoeEventField field)
{
  return zoe_json_text (&trace->json, zoe_event_get (event, field));
}

/* An id as the text that it is compared by: 7, 7.0 and "7" are the same, and none is 0. */
static inline ZoeString
zoe_id_text (ZoeStaging *trace, const ZoeValue *value)
{
  static const char zero[ZOE_JSON_PADDING] = "0";
  ZoeString text = zoe_json_text (&trace->json, value);

  if (G_UNLIKELY (value->type == ZOE_JSON_REAL)) {
    gsize size = text.size;

    while (size > 1 && text.at[size - 1] == '0')
      size--;
    text.size = text.at[size - 1] == '.' ? size - 1 : text.size;
  }
  return value->type != ZOE_JSON_ABSENT ? text : (ZoeString){ zero, 1 };
}

static inline ZoeStagedThread *
zoe_event_thread (ZoeStaging *trace, const ZoeRawEvent *event)
{
  return zoe_staging_get_thread (trace, zoe_id_text (trace, zoe_event_get (event, ZOE_FIELD_PID)),
                                 zoe_id_text (trace, zoe_event_get (event, ZOE_FIELD_TID)));
}

static inline guint
zoe_count (const ZoeList *array)
{
  return array != NULL ? array->len : 0;
}

static inline gpointer
zoe_items (const ZoeList *array)
{
  return array != NULL ? array->data : NULL;
}

static inline void
zoe_append_item (ZoeList **array, gconstpointer item, guint size)
{
  if (G_UNLIKELY (*array == NULL))
    *array = g_new0 (ZoeList, 1);
  zoe_list_append (*array, item, size);
}

static inline void
zoe_free_list (ZoeList *array)
{
  zoe_list_clear (array);
  g_free (array);
}

#define zoe_append(array, item) zoe_append_item (&(array), &(item), sizeof (item))
#define zoe_drop(array) g_clear_pointer (&(array), zoe_free_list)

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (ZoeStaging, zoe_staging_clear)
