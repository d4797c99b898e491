#include "model.h"

#include "io/capture-writer.h"
#include "support.h"
#include "wire/frames.h"
#include "wire/packer.h"
#include "wire/site.h"

typedef struct {
  ZoeCaptureWriter *writer;
  ZoePacker *packer;
  guint64 sequence;
} File;

static void
write_chunk (File *file, ZoeChunkHeader header, gconstpointer payload, gsize size)
{
  header.process = 1;
  header.sequence = header.kind == ZOE_CHUNK_SITES ? 0 : ++file->sequence;
  zoe_chunk_seal (&header, payload, size);
  g_assert_true (zoe_capture_writer_add (file->writer, &(ZoeChunk){ header, payload }, NULL));
}

/* Far enough apart that some need the wide form. */
static guint32
wire_site (guint name)
{
  return ZOE_FIRST_SITE + name * 600;
}

static void
write_sites (File *file)
{
  struct {
    ZoeSiteEntry entry;
    char text[8];
  } sites[MODEL_NAMES] = { 0 };

  for (guint i = 0; i < MODEL_NAMES; i++)
    sites[i].entry = (ZoeSiteEntry){ wire_site (i), wire_site (i),
                                     .length = (guint32) g_snprintf (sites[i].text, 8, "Zone %u", i) };
  write_chunk (file, (ZoeChunkHeader){ .kind = ZOE_CHUNK_SITES }, sites, sizeof sites);
}

static void
write_packed (File *file)
{
  gsize size = zoe_packer_finish (file->packer);
  g_autofree guint8 *payload = g_malloc (size);

  zoe_packer_write (file->packer, payload);
  file->packer->header.kind = ZOE_CHUNK_THREAD;
  file->packer->header.track = 1;
  write_chunk (file, file->packer->header, payload, size);
}

/* Mostly short, with a long tail: bursts, pauses and spikes. */
static gint64
random_step (GRand *random, ModelShape shape)
{
  if ((guint) g_rand_int_range (random, 0, 100) < shape.tie_percent)
    return 0;
  return g_rand_int_range (random, 1,
                           2 << (g_rand_int_range (random, 0, 500) == 0 ? g_rand_int_range (random, 10, 30)
                                                                        : g_rand_int_range (random, 0, 10)));
}

static gint64
write_zones (File *file, Model *model, GRand *random, ModelShape shape)
{
  g_autofree ZoeOpenZone *open = g_new (ZoeOpenZone, shape.deepest);
  gint64 time = shape.origin;
  guint depth = 0;
  int top = -1;

  while (model->zones->len < shape.zones || depth > 0) {
    zoe_packer_start (file->packer, time, open, depth);
    for (int left = g_rand_int_range (random, 1, (gint32) shape.events_a_chunk + 1); left > 0; left--) {
      gboolean may_begin = model->zones->len < shape.zones && depth < shape.deepest;

      if (!may_begin && depth == 0)
        break;
      time += random_step (random, shape);
      if (may_begin && (depth == 0 || g_rand_boolean (random))) {
        ModelZone zone = { time, time, (guint) g_rand_int_range (random, 0, MODEL_NAMES), depth, top };
        top = (int) model->zones->len;
        g_array_append_val (model->zones, zone);
        open[depth++] = (ZoeOpenZone){ time, wire_site (zone.name) };
        zoe_pack_begin (file->packer, &file->packer->cursor, wire_site (zone.name), time);
      } else {
        model_zone (model, top)->end = time;
        top = model_zone (model, top)->parent;
        depth--;
        zoe_pack_end (&file->packer->cursor, time);
      }
    }
    write_packed (file);
  }
  return time;
}

/* Marks fall on the starts of zones, where a wrong side of a boundary shows. */
static void
write_frames (File *file, Model *model, guint frames)
{
  g_autofree guint8 *payload = g_malloc ((frames + 2) * ZOE_FRAME_MARK_MAX_SIZE);
  guint8 *out = zoe_put_varint (payload, 0);

  for (guint i = 0; i <= frames; i++) {
    gint64 time = model_zone (model, (guint64) model->zones->len * (i + 1) / (frames + 2))->start;
    out = zoe_frame_mark_put (out, &(ZoeFrameMark){ time },
                              i > 0 ? g_array_index (model->frames, gint64, i - 1) : time);
    g_array_append_val (model->frames, time);
  }

  const gint64 *marks = (const gint64 *) model->frames->data;
  write_chunk (file, (ZoeChunkHeader){ .kind = ZOE_CHUNK_FRAMES, .first = marks[0], .last = marks[frames] },
               payload, (gsize) (out - payload));
}

Model *
model_new (GRand *random, ModelShape shape, guint64 memory_cap)
{
  Model *model = g_new0 (Model, 1);
  g_autoptr (GError) error = NULL;

  model->zones = g_array_new (FALSE, FALSE, sizeof (ModelZone));
  model->frames = g_array_new (FALSE, FALSE, sizeof (gint64));
  model->path = test_path ("model.zoe");

  g_autoptr (ZoeCaptureWriter) writer = zoe_capture_writer_new (model->path, NULL);
  g_autofree ZoePacker *packer = g_new (ZoePacker, 1);
  File file = { writer, packer };
  write_sites (&file);
  gint64 end = write_zones (&file, model, random, shape);
  if (shape.frames > 0)
    write_frames (&file, model, shape.frames);
  write_chunk (&file, (ZoeChunkHeader){ .kind = ZOE_CHUNK_END, .last = end }, &(ZoeProgressPayload){ 0 },
               sizeof (ZoeProgressPayload));
  g_assert_true (zoe_capture_writer_finish (writer, 0, NULL));

  model->session = zoe_session_new ();
  g_object_set (zoe_session_get_store (model->session), "memory-cap", memory_cap, NULL);
  zoe_session_load (model->session, model->path, NULL, &error);
  g_assert_no_error (error);
  model->capture = test_session_capture (model->session);
  g_assert_true (model->capture->complete);
  g_assert_cmpuint (model->capture->totals.zones, ==, shape.zones);
  model->track = model->capture->tracks[0];
  return model;
}

void
model_free (Model *model)
{
  zoe_capture_unref (model->capture);
  g_object_unref (model->session);
  g_array_unref (model->zones);
  g_array_unref (model->frames);
  g_free (model->path);
  g_free (model);
}

ModelShape
model_random_shape (GRand *random)
{
  const gint64 origins[] = { 0, -5000000, 1800000000000000000, 86400000000000 };
  const guint ties[] = { 0, 30, 90 }, chunks[] = { 2, 50, 60000 };

  /* A segment ends after 1,024 chunks, so tiny chunks give many segments from few zones. */
  return (ModelShape){
    .zones = (guint) g_rand_int_range (random, 1, 2 << g_rand_int_range (random, 2, 16)),
    .deepest = (guint) g_rand_int_range (random, 1, 40),
    .events_a_chunk = chunks[g_rand_int_range (random, 0, 3)],
    .tie_percent = ties[g_rand_int_range (random, 0, 3)],
    .origin = origins[g_rand_int_range (random, 0, 4)],
    .frames = (guint) g_rand_int_range (random, 1, 30),
  };
}

guint
model_name_of (const Model *model, guint32 site)
{
  return (guint) g_ascii_strtoull (model->capture->sites[site].name + strlen ("Zone "), NULL, 10);
}
