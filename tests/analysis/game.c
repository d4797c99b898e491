#include "game.h"

#include <glib/gstdio.h>
#include <math.h>

#define PERIOD (20 * MS)
#define WORKERS 3

enum {
  MAIN,
  STREAMER,
  FIRST_WORKER,
  QUEUE = FIRST_WORKER + WORKERS,
  SHARED,
  N_TRACKS
};

const char *const game_fault_names[N_FAULTS] = { "",     "System 7", "Ray",  "Compile", "(outside any zone)",
                                                 "Skin", "Stream",   "Shade" };

/* A begin, an end, or else a record. */
typedef struct {
  ZoeRecord record;
  ZoeDetail details[3];
  guint n_details;
} Event;

#define BEGIN 0
#define END 255

typedef struct {
  Game game;
  GRand *random;
  ZoeComposer *composer;
  GArray *events[N_TRACKS];
  guint32 waits[ZOE_WAITS_FOR_LOCK + 1];
  guint32 systems[GAME_SYSTEMS];
  double speed;
  double drift;
  guint frame;
  gint64 now;
} Player;

static double
gaussian (GRand *random)
{
  return sqrt (-2 * log (1 - g_rand_double (random))) * cos (2 * G_PI * g_rand_double (random));
}

static gint64
jitter (const Player *player, gint64 length)
{
  gint64 stray = g_rand_double (player->random) < player->game.stray_hitches ? 5 * MS : 0;
  return stray +
         (gint64) ((double) length * player->speed * exp (player->drift + 0.08 * gaussian (player->random)));
}

static gint64
extra_for (const Player *player, GameFault fault)
{
  const Game *game = &player->game;
  guint since = player->frame - game->first_faulty;

  return game->fault == fault && player->frame >= game->first_faulty &&
                 (game->fault_period > 0 ? since % game->fault_period : since) == 0
             ? game->extra
             : 0;
}

static void
add (Player *player, guint track, Event event)
{
  g_array_append_val (player->events[track], event);
}

/* `detail` has a kind of 0 for none. */
static gint64
add_zone (Player *player, guint track, guint32 site, gint64 start, gint64 end, ZoeDetail detail)
{
  add (player, track, (Event){ { BEGIN, .site = site, .time = start } });
  add (player, track, (Event){ { END, .time = end }, { detail }, detail.kind != 0 });
  return end;
}

static void
work (Player *player, guint32 site, gint64 length)
{
  player->now = add_zone (player, MAIN, site, player->now, player->now + length, (ZoeDetail){ 0 });
}

static void
wait_until (Player *player, ZoeWaits kind, gint64 time, ZoeDetail detail)
{
  player->now = add_zone (player, MAIN, player->waits[kind], player->now, MAX (player->now, time) + 20 * US,
                          player->game.hides_waits ? (ZoeDetail){ 0 } : detail);
}

static void
update (Player *player)
{
  add (player, MAIN, (Event){ { BEGIN, .site = test_site ("Update"), .time = player->now } });
  for (guint i = 0; i < GAME_SYSTEMS; i++)
    work (player, player->systems[i],
          i == 7 ? jitter (player, MS + extra_for (player, FAULT_LONGER))
                 : jitter (player, 20 * US + 5 * US * i));
  for (gint64 i = 0; i < 10 + extra_for (player, FAULT_MORE_OFTEN) / (50 * US); i++)
    work (player, test_site ("Ray"), jitter (player, 50 * US));
  if (extra_for (player, FAULT_NEW) > 0) {
    add (player, MAIN,
         (Event){ { ZOE_RECORD_MARKER, .site = test_site ("Cache miss"), .time = player->now + 1 } });
    player->now = add_zone (player, MAIN, test_site ("Compile"), player->now,
                            player->now + extra_for (player, FAULT_NEW),
                            (ZoeDetail){ ZOE_DETAIL_ALLOCATIONS, .natural = 900 });
  }
  add (player, MAIN, (Event){ { END, .time = player->now += US } });
}

/* Each worker idles between its jobs, and the slow job moves from one to another. */
static void
run_jobs (Player *player, gint64 *idle_since)
{
  gint64 done = 0;

  for (guint i = 0; i < WORKERS; i++) {
    guint track = FIRST_WORKER + i;
    gboolean skins = (player->frame + i) % WORKERS == 0;
    gint64 start = add_zone (player, track, player->waits[ZOE_WAITS_IDLE], idle_since[i],
                             player->now + 10 * US, (ZoeDetail){ 0 });

    idle_since[i] = add_zone (player, track, test_site (skins ? "Skin" : "Cull"), start,
                              start + jitter (player, MS) + (skins ? extra_for (player, FAULT_JOB) : 0),
                              (ZoeDetail){ 0 });
    done = MAX (done, idle_since[i]);
    if (!player->game.hides_waits)
      add (player, SHARED,
           (Event){ { ZOE_RECORD_FLOW, .site = test_site ("Jobs"), .time = player->now, .length = 10 * US },
                    { { ZOE_DETAIL_SOURCE, .natural = MAIN + 1 },
                      { ZOE_DETAIL_TARGET, .natural = track + 1 },
                      { ZOE_DETAIL_ID, .natural = player->frame } },
                    3 });
  }
  wait_until (player, ZOE_WAITS_FOR_FLOW, done, (ZoeDetail){ ZOE_DETAIL_ID, .natural = player->frame });
}

static void
play_frame (Player *player, gint64 *idle_since)
{
  gint64 start = player->now;
  Event bodies = { { ZOE_RECORD_COUNTER_SET, .site = test_site ("Bodies"), .time = start } };

  memcpy (&bodies.record.value,
          &(double){ extra_for (player, FAULT_MORE_OFTEN) > 0 ? 5000 : 100 + player->frame % 5 },
          sizeof (double));
  add (player, SHARED, bodies);
  player->drift = 0.9 * player->drift + 0.01 * gaussian (player->random);
  update (player);
  player->now += jitter (player, 100 * US) + extra_for (player, FAULT_OUTSIDE);
  run_jobs (player, idle_since);

  gint64 released =
      add_zone (player, STREAMER, test_site ("Stream"), player->now,
                player->now + jitter (player, 200 * US) + extra_for (player, FAULT_HOLDER), (ZoeDetail){ 0 });
  wait_until (player, ZOE_WAITS_FOR_LOCK, released,
              (ZoeDetail){ ZOE_DETAIL_HOLDER, .natural = STREAMER + 1 });

  gint64 shading = jitter (player, 2 * MS) + extra_for (player, FAULT_GPU);
  add (player, QUEUE,
       (Event){ { ZOE_RECORD_ZONE, .site = test_site ("Shade"), .time = player->now, .length = shading } });
  wait_until (player, ZOE_WAITS_FOR_GPU, player->now + shading, (ZoeDetail){ 0 });

  if (player->game.pacing == GAME_CAPPED)
    wait_until (player, ZOE_WAITS_FOR_DISPLAY, start + PERIOD, (ZoeDetail){ 0 });
  else if (player->game.pacing == GAME_VSYNC)
    wait_until (player, ZOE_WAITS_FOR_DISPLAY, (player->now / PERIOD + 1) * PERIOD, (ZoeDetail){ 0 });
}

static void
write_track (const Player *player, guint track)
{
  static const char *const names[N_TRACKS] = { "Main",     "Streamer", "Worker 1", "Worker 2",
                                               "Worker 3", "GPU",      "Game" };

  zoe_composer_start_track (player->composer,
                            track == SHARED  ? ZOE_TRACK_SHARED
                            : track == QUEUE ? ZOE_TRACK_GPU
                                             : ZOE_TRACK_CPU,
                            track + 1, test_site (names[track]), 0);
  for (guint i = 0; i < player->events[track]->len; i++) {
    const Event *event = &g_array_index (player->events[track], Event, i);
    ZoeBytes details = test_pack_details (event->details, event->n_details);

    if (event->record.kind == BEGIN)
      zoe_composer_begin (player->composer, event->record.site, event->record.time);
    else if (event->record.kind == END)
      zoe_composer_end (player->composer, event->record.time, 0, details);
    else
      zoe_composer_add_record (player->composer, &event->record, details);
  }
  g_array_unref (player->events[track]);
}

char *
game_write (Game game)
{
  static const char *const waits[] = { "", "Idle", "Present", "Fence", "Join", "Assets" };
  g_autoptr (GRand) random = g_rand_new_with_seed (game.seed);
  g_autofree ZoeFrame *frames = g_new (ZoeFrame, game.frames);
  Player player = { game, random, test_compose (), .speed = 1 + game.run_noise * gaussian (random) };
  gint64 idle_since[WORKERS] = { 0 };

  player.drift = 0.023 * gaussian (random);
  for (guint i = 0; i < N_TRACKS; i++)
    player.events[i] = g_array_new (FALSE, FALSE, sizeof (Event));
  for (guint i = 0; i < G_N_ELEMENTS (waits); i++)
    player.waits[i] =
        zoe_composer_add_place (player.composer, test_site (waits[i]), 0, 0,
                                &(ZoeSiteTraits){ .waits = game.hides_waits ? 0 : (guint16) i });
  for (guint i = 0; i < GAME_SYSTEMS; i++) {
    g_autofree char *name = g_strdup_printf ("System %u", i);
    player.systems[i] = test_site (name);
  }

  for (; player.frame < game.frames; player.frame++) {
    frames[player.frame] = (ZoeFrame){ player.now, .number = player.frame, .thread = MAIN + 1 };
    play_frame (&player, idle_since);
    frames[player.frame].end = player.now;
  }
  if (game.cpu != NULL)
    zoe_composer_add_fact (player.composer, ZOE_FACT_INFO, ZOE_INFO_CPU, game.cpu);
  zoe_composer_add_frames (player.composer, 0, frames, game.frames);
  for (guint i = 0; i < N_TRACKS; i++)
    write_track (&player, i);
  return test_compose_file ();
}

ZoeCapture *
game_play (Game game)
{
  g_autofree char *path = game_write (game);
  ZoeCapture *capture = test_load (path);

  g_unlink (path);
  return capture;
}
