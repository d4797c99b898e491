/* The traces in ../shared, against the results that are written beside them. */
#include "traces.h"

#include "store/walk.h"

#define T1 "thread Thread 1\n"
#define DRAW T1 "  0.0 draw 10000..15000\n"

static const char *const cases[][2] = {
  { "open-array", DRAW "  0.0 swap 15000..17000\n" },
  { "cut-object", DRAW "! The file is cut short, and was read up to the cut, on line 2.\n" },
  { "trailing-comma", DRAW },
  { "leading-comma", DRAW },
  { "empty-event", T1 "  0.0 dot 1000..3000\n" },
  { "unknown-members", T1 "  0.0 k 1000..3000\n" },
  { "surrogates", T1 "  0.0 go \xf0\x9f\x9a\x80 1000..3000\n" },
  { "control-char", T1 "  0.0 a\001b 1000..3000\n  0.0 next 5000..6000\n" },
  { "bad-escape",
    T1 "  0.0 pkg\\mod.py 1000..3000\n! Events with an unknown escape, kept as written: 1, on line 1.\n" },
  { "bare-quote", T1 "  0.0 ok1 1000..2000\n  0.0 ok2 5000..6000\n"
                     "! Events skipped for not being valid JSON objects: 1, on line 2.\n" },
  { "nan-inf", T1 "  0.0 copy 1000..1000 rate=inf\nshared Process 1\n  counter cpu.v = nan at 1000\n  "
                  "counter cpu.v = 4 at 2000\n" },
  { "args-array", T1 "  0.0 call 1000..3000\n" },
  { "epoch",
    T1 "  0.0 a 1700000000123000000..1700000000123001000\n  0.0 b 1700000000124000000..1700000000124001000\n"
       "  0.0 c 1700000000125000001..1700000000125000003\n" },
  { "display-unit", T1 "  0.0 frame 0..16000000\n" },
  { "negative-ts", T1 "  0.0 launch -500000..0\n  0.0 build 0..900000\n" },
  { "meta-ts", "thread render\n  0.0 draw 1000000..1005000\n" },
  { "negative-dur", T1 "  0.0 lost 1000000..1000000 negative dur=-1000\n  0.0 ok 1010000..1015000\n"
                       "! Slices with a negative duration, kept with no length: 1, on line 1.\n" },
  { "big-tid",
    "thread Thread 139900000000512\n  0.0 a 0..9000\nthread Thread 139904294967808\n  0.0 b 2000..5000\n" },
  { "tid-reuse", "thread left\n  0.0 a 0..1000\nthread right\n  0.0 b 0..1000\n" },
  { "string-pid", "thread queue 0\n  0.0 k 0..4000\n" },
  { "no-pid", T1 "  0.0 a 0..4000\nshared Process 0\n  counter heap.v = 7 at 1000\n" },
  { "nameless-end", T1 "  0.0 outer 0..9000\n  0.1 inner 2000..4000\n" },
  { "extra-end",
    T1 "  0.0 a 2000..5000\n! Ends skipped because they matched no open slice: 1, on line 1.\n" },
  { "end-args", T1 "  0.0 load 0..6000 file=\"a\" bytes=9\n" },
  { "end-first", T1 "  0.0 a 3000..8000\n" },
  { "same-start", T1 "  0.0 parent 5000..13000\n  0.1 child 5000..7000\n" },
  { "identical", T1 "  0.0 root 0..9000\n  0.1 mid 4000..6000\n  0.2 leaf 4000..6000\n" },
  { "overlap", T1 "  0.0 k1 0..6000\n  1.0 k2 4000..9000\n"
                  "! Slices that overlap another without nesting, kept on extra lanes: 1, on line 2.\n" },
  { "async-cross", "async get\n  0.0 get 0..5000 id=1\nasync put\n  0.0 put 2000..7000 id=1\n"
                   "! Slices that overlap another without nesting, kept on extra lanes: 1, on line 2.\n" },
  { "async-zero", "async req\n  0.0 req 0..3000 id=5\n" },
  { "flow-wrong-id", T1 "  0.0 send 0..4000\nthread Thread 2\n  0.0 recv 7000..9000\n" },
  { "bind-on-b", T1 "  0.0 post 0..2000\nthread Thread 2\n  0.0 run 5000..8000\nshared Process 1\n"
                    "  flow post at 5000 (5000) id=9 source=Thread 1 target=Thread 2\n" },
  { "counter-tid", T1 "  0.0 a 0..9000\nthread Thread 2\n  0.0 b 0..9000\nshared Process 1\n"
                      "  counter q.n = 3 at 2000\n  counter q.n = 5 at 4000\n" },
  { "counter-last",
    "shared Process 1\n  counter mem.a = 1 at 0\n  counter mem.a = 4 at 5000\n  counter mem.b = 2 at 0\n" },
};

static ZoeCapture *
load_shared (const char *name)
{
  g_autofree char *path = shared_trace (name);
  return path != NULL ? test_load (path) : NULL;
}

static ZoeCapture *
load_case (const char *name)
{
  g_autofree char *file = g_strdup_printf ("cases/%s.json", name);
  return load_shared (file);
}

static void
test_case (gconstpointer data)
{
  const char *const *row = data;
  g_autoptr (ZoeCapture) capture = load_case (row[0]);
  g_autofree char *text = capture != NULL ? describe_trace (capture) : NULL;

  if (capture == NULL)
    return;
  g_assert_cmpstr (text, ==, row[1]);
  g_assert_cmpint (capture->complete, ==, !g_str_equal (row[0], "cut-object"));
}

static void
test_rest_of_cases (void)
{
  g_autoptr (ZoeCapture) members = load_case ("unknown-members"), negative = load_case ("negative-ts"),
                         meta = load_case ("meta-ts"), lost = load_case ("negative-dur"),
                         worded = load_case ("string-pid"), zero = load_case ("async-zero");

  if (members == NULL)
    return;
  g_assert_cmpstr (zoe_capture_find_fact (members, 0, ZOE_FACT_INFO, "gpus"), ==,
                   "[{\"id\":0,\"note\":\"]}\"}]");
  g_assert_cmpstr (zoe_capture_find_fact (members, 0, ZOE_FACT_INFO, "v"), ==, "1");
  g_assert_cmpstr (zoe_capture_find_fact (members, 0, ZOE_FACT_INFO, "end"), ==, "null");
  g_assert_true (negative->span.start == -500000 && negative->span.end == 900000);
  g_assert_true (meta->span.start == 1000000 && meta->span.end == 1005000);
  g_assert_true (lost->span.start == 1000000 && lost->span.end == 1015000);
  g_assert_cmpstr (worded->processes->name, ==, "gpu");
  g_assert_cmpstr (zero->processes->name, ==, "Process 0");
}

typedef struct {
  gint64 finished;
  guint32 depth;
} Figures;

static void
add_figures (Figures *figures, const ZoeTrack *track)
{
  for (guint i = 0; i < track->n_lanes && track->lanes[i].lane < ZOE_LANE_MARKERS; i++) {
    g_autoptr (ZoeWalk) walk = zoe_walk_new (track, track->lanes[i].lane);
    guint32 depth;

    for (ZoeZone zone; zoe_walk_next (walk, &zone, &depth, NULL);) {
      figures->finished += zone.flags & ZOE_ZONE_UNFINISHED ? 0 : zone.end - zone.start;
      figures->depth = MAX (figures->depth, depth);
    }
  }
}

static void
test_figures (void)
{
  g_autofree char *path = shared_trace ("expected.tsv"), *table = NULL;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &table, NULL, NULL));

  g_auto (GStrv) rows = g_strsplit (g_strchomp (table), "\n", -1);
  g_assert_cmpuint (g_strv_length (rows), >, 70);
  for (GStrv row = rows + 1; *row != NULL; row++) {
    g_autofree char *name = g_strndup (*row, strcspn (*row, "\t"));
    g_autoptr (ZoeCapture) capture = load_shared (name);
    Figures figures = { 0 };

    for (gsize i = 0; i < capture->n_tracks; i++)
      if (capture->tracks[i]->kind <= ZOE_TRACK_GPU && !(capture->tracks[i]->flags & ZOE_TRACK_SAMPLED))
        add_figures (&figures, capture->tracks[i]);

    g_autofree char *found = g_strdup_printf ("%s\t%" G_GUINT64_FORMAT "\t%" G_GINT64_FORMAT "\t%u", name,
                                              capture->totals.zones, figures.finished, figures.depth);
    g_assert_cmpstr (found, ==, *row);
    g_assert_true (capture->complete || g_str_has_suffix (name, "cut-object.json"));
  }
}

static void
test_pytorch (void)
{
  g_autoptr (ZoeCapture) capture = load_shared ("tools/torch-mlp.json.gz");
  Figures work = { 0 };

  if (capture == NULL)
    return;
  g_assert_cmpuint (capture->n_frames, ==, 5);
  g_assert_cmpuint (test_count_zones (capture, "aten::mm"), ==, 15);
  for (gsize i = 0; i < capture->n_tracks; i++)
    if (capture->tracks[i]->kind == ZOE_TRACK_GPU && capture->tracks[i]->flags == 0)
      add_figures (&work, capture->tracks[i]);
  g_assert_cmpint ((work.finished + 500) / 1000, ==, 22115);

  /* For each step, how long any work that it launched was running. */
  const gint64 times[] = { 4957769, 4220327, 4210696, 4207846, 4210793 };
  for (gsize i = 0; i < G_N_ELEMENTS (times); i++)
    g_assert_cmpint (zoe_capture_get_gpu_time (capture, i), ==, times[i]);
}

static void
test_producers (void)
{
  g_autoptr (ZoeCapture) clang = load_shared ("public/clang/clang9.json"),
                         hermes = load_shared ("public/speedscope/simple-with-samples.json"),
                         alexnet = load_shared ("public/hta/alexnet.json.gz"),
                         bazel = load_shared ("public/bazel/queuing.json.gz");
  g_autofree char *other = shared_trace ("public/hta/not-a-trace.json.gz");

  if (clang == NULL)
    return;
  for (gsize i = 0; i < clang->n_tracks; i++)
    g_assert_cmpuint (clang->tracks[i]->flags, ==, i > 0 ? ZOE_TRACK_INVENTED : 0);
  g_assert_cmpuint (test_find_track (hermes, "mqt_js (samples)")->flags, ==, ZOE_TRACK_SAMPLED);
  g_assert_cmpuint (alexnet->totals.flows, ==, 345 - 206);
  test_assert_contains (alexnet->notices[0], "extra lanes: 8,");
  test_assert_contains (bazel->notices[0], "extra lanes: 950,");
  g_assert_cmpuint (test_find_track (bazel, "Critical Path")->flags, ==, ZOE_TRACK_INVENTED);

  g_autoptr (GError) error = refusal_of (other);
  test_assert_contains (error->message, "traceEvents");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *name = g_strconcat ("/cases/", cases[i][0], NULL);
    g_test_add_data_func (name, cases[i], test_case);
  }
  g_test_add_func ("/cases/spans-and-information", test_rest_of_cases);
  g_test_add_func ("/cases/figures", test_figures);
  g_test_add_func ("/cases/pytorch", test_pytorch);
  g_test_add_func ("/cases/producers", test_producers);
  return g_test_run ();
}
