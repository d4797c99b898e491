#include "store/summary.h"

#include "store/sort.h"

#define ZONES_A_CELL 8 /* at the finest level: fewer would cost memory, and more would slow drawing */
#define LEVEL_RATIO 3  /* a level is kept if it has this many times fewer cells than the one below */
#define BUCKET_BITS 21 /* a level spans at most this many, so that its cells' numbers stay precise */
#define STEP_BITS 10
#define COARSEST_SHIFT 62
#define MOST_LEVELS 24
#define CELLS_A_DRAFT 3 /* all levels together have fewer */

/* A cell at full precision, while levels are being made. */
typedef struct {
  gint64 start;
  float length;
  float total;
  guint32 site;
  guint32 flags;
} Draft;

typedef struct {
  ZoeLevel levels[MOST_LEVELS]; /* finest first */
  guint count;
} Levels;

static guint
least_shift (ZoeSpan span)
{
  guint bits = g_bit_storage ((guint64) (span.end - span.start));
  return bits > BUCKET_BITS ? bits - BUCKET_BITS : 0;
}

/* Adds to the last cell if both are short and share a bucket. Returns the new count. */
static inline guint32
add_draft (Draft *drafts, guint32 count, Draft next, guint shift, float bucket)
{
  if (count == 0 || (drafts[count - 1].start ^ next.start) >> shift != 0 || next.length >= bucket ||
      drafts[count - 1].length >= bucket) {
    drafts[count] = next;
    return count + 1;
  }

  Draft *last = &drafts[count - 1];
  float total = last->total + next.total;
  if (next.length > last->length)
    *last = next;
  last->total = total;
  return count;
}

static guint32
coarsen (Draft *drafts, guint32 count, guint shift)
{
  guint32 kept = 0;
  for (guint32 i = 0; i < count; i++)
    kept = add_draft (drafts, kept, drafts[i], shift, zoe_bucket_length (shift));
  return kept;
}

static ZoeLevel
make_level (ZoeCell *cells, const Draft *drafts, guint32 count, guint shift)
{
  guint step_shift = shift > STEP_BITS ? shift - STEP_BITS : 0;
  ZoeLevel level = { drafts[0].start >> step_shift, cells, count, (guint8) shift, (guint8) step_shift };
  float scale = ZOE_FULLY_BUSY / zoe_bucket_length (shift);

  for (guint32 i = 0; i < count; i++)
    cells[i] = (ZoeCell){ (guint32) ((drafts[i].start >> step_shift) - level.origin),
                          drafts[i].length,
                          drafts[i].site,
                          (drafts[i].flags & ZOE_ZONE_UNFINISHED) != 0,
                          (drafts[i].flags & ZOE_ZONE_SUSPENDED) != 0,
                          (guint32) MIN (drafts[i].total * scale + 0.5F, 255.0F) };
  return level;
}

/* The drafts are already coarsened to `shift`. `cells` has room for CELLS_A_DRAFT times as many. */
static void
make_levels (Levels *levels, ZoeCell *cells, Draft *drafts, guint32 count, guint shift)
{
  levels->count = 0;
  for (guint32 below = G_MAXUINT32; count > 0; count = coarsen (drafts, count, ++shift)) {

    if (count <= below / LEVEL_RATIO || (count <= ZOE_COARSE_CELLS && below > ZOE_COARSE_CELLS)) {
      levels->levels[levels->count++] = make_level (cells, drafts, count, shift);
      cells += count;
      below = count;
    }
    if (below < 2 * LEVEL_RATIO || shift == COARSEST_SHIFT)
      break;
  }
}

/* Copies levels `from` to before `to`. */
static ZoeSummary *
gather (const Levels *levels, guint from, guint to)
{
  gsize size = sizeof (ZoeSummary) + (to - from) * sizeof (ZoeLevel);

  if (from == to)
    return NULL;
  for (guint i = from; i < to; i++)
    size += levels->levels[i].count * sizeof (ZoeCell);

  ZoeSummary *summary = g_malloc (size);
  ZoeCell *cells = (ZoeCell *) (summary->levels + (to - from));
  summary->size = size;
  summary->n_levels = to - from;
  for (guint i = 0; i < to - from; i++) {
    const ZoeLevel *level = &levels->levels[to - 1 - i];
    summary->levels[i] = *level;
    summary->levels[i].cells = memcpy (cells, level->cells, level->count * sizeof (ZoeCell));
    cells += level->count;
  }
  return summary;
}

/* A zone opens a cell at every shift below the top bit of its length, or of what changed in its start. */
static guint
finest_shift (const ZoeZone *zones, guint32 count)
{
  guint least = least_shift ((ZoeSpan){ zones[0].start, zones[count - 1].end }), shift = 64;
  if (count <= ZOE_COARSE_CELLS)
    return least;

  guint32 opens_below[65] = { 0 }, cells = 1, most = MAX (count / ZONES_A_CELL, ZOE_COARSE_CELLS);
  for (guint32 i = 1; i < count; i++)
    opens_below[64 - __builtin_clzll ((guint64) ((zones[i].start ^ zones[i - 1].start) |
                                                 (zones[i].end - zones[i].start) | 1))]++;
  while (shift > least && (cells += opens_below[shift]) <= most)
    shift--;
  return MIN (shift, COARSEST_SHIFT);
}

void
zoe_summary_build (const ZoeZone *zones, guint32 count, guint32 lane, ZoeSummary **coarse, ZoeSummary **fine)
{
  guint shift = finest_shift (zones, count), n_fine = 0;
  float bucket = zoe_bucket_length (shift);
  g_autofree Draft *many = count > ZOE_COARSE_CELLS ? g_new (Draft, count) : NULL;
  Draft few[ZOE_COARSE_CELLS], *drafts = many != NULL ? many : few;
  guint32 n_drafts = 0;

  for (const ZoeZone *zone = zones; zone < zones + count; zone++) {
    float length = (float) (zone->end - zone->start);
    if (!(zone->flags & ZOE_ZONE_HOLDER))
      n_drafts =
          add_draft (drafts, n_drafts,
                     (Draft){ zone->start, zoe_zone_weigh (zone, lane), length, zone->site, zone->flags },
                     shift, bucket);
  }

  g_autofree ZoeCell *many_cells = many != NULL ? g_new (ZoeCell, (gsize) CELLS_A_DRAFT * n_drafts) : NULL;
  ZoeCell few_cells[CELLS_A_DRAFT * ZOE_COARSE_CELLS];
  Levels levels;

  make_levels (&levels, many != NULL ? many_cells : few_cells, drafts, n_drafts, shift);
  while (n_fine < levels.count && levels.levels[n_fine].count > ZOE_COARSE_CELLS)
    n_fine++;
  *coarse = gather (&levels, n_fine, levels.count);
  *fine = gather (&levels, 0, n_fine);
}

ZoeSummary *
zoe_summary_merge (const ZoeSummary *const *parts, guint count)
{
  g_autofree Draft *drafts = NULL;
  const ZoeLevel *chosen[ZOE_MOST_MERGED];
  ZoeSpan span = ZOE_SPAN_EMPTY;
  guint shift = 0, n_drafts = 0;
  Levels levels;

  for (guint i = 0; i < count; i++) {
    chosen[i] = &parts[i]->levels[parts[i]->n_levels - 1];
    while (chosen[i]->count > ZOE_COARSE_CELLS && chosen[i] > parts[i]->levels)
      chosen[i]--;
    shift = MAX (shift, chosen[i]->shift);
    n_drafts += chosen[i]->count;
  }
  if (n_drafts == 0)
    return NULL;

  Draft *draft = drafts = g_malloc (n_drafts * (sizeof (Draft) + CELLS_A_DRAFT * sizeof (ZoeCell)));
  for (guint i = 0; i < count; i++) {
    const ZoeLevel *level = chosen[i];

    for (const ZoeCell *cell = level->cells; cell < level->cells + level->count; cell++, draft++) {
      *draft = (Draft){ zoe_cell_start (level, cell), cell->length,
                        zoe_cell_total (cell, zoe_bucket_length (level->shift)), cell->site,
                        zoe_cell_flags (cell) };
      zoe_span_cover (&span, draft->start, draft->start);
    }
  }

  shift = MAX (shift, least_shift (span));
  zoe_sort (drafts, (gsize) (draft - drafts), sizeof *drafts, zoe_starts_before);
  make_levels (&levels, (ZoeCell *) (drafts + n_drafts), drafts, coarsen (drafts, n_drafts, shift), shift);
  return gather (&levels, 0, levels.count);
}
