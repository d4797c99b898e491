/* Sets a frame's ledger against those of typical frames, path by path. */
#pragma once

#include "analysis/ledger.h"

#include <gio/gio.h>

/* A path in the frame, and its mean in the typical ones. */
typedef struct {
  gint64 rank; /* its extra time, negated to sort by */
  double time;
  double calls;
  double allocations;
  gint64 lost_share;
  gboolean is_used; /* in any of those frames */
  ZoeEntry entry;
} ZoeRankedPath;

typedef struct {
  ZoeAccounts accounts;
  const ZoeFrame *frame;
  const GArray *typical;
  GCancellable *cancellable;
} ZoeInquiry;

typedef struct {
  ZoeRankedPath *lines; /* by path */
  gsize capacity;
  guint32 n_paths;
  guint32 *order; /* the paths of those that are used, most extra time first */
  guint32 count;
} ZoeRanking;

/* Of the frame's own thread, and of what it waited for. */
ZoeRanking *zoe_ranking_new (ZoeInquiry *inquiry, GError **error);
void zoe_ranking_free (ZoeRanking *ranking);

/* Work on another thread is only in the ledger while it is waited for. This describes it by all that it did.
 */
gboolean zoe_ranked_path_widen (ZoeRankedPath *line, const ZoeInquiry *inquiry, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ZoeRanking, zoe_ranking_free)
