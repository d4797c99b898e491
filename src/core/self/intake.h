/* Takes chunks from this process's collector into a loader. One thread at a time uses it. */
#pragma once

#include "io/loader.h"

typedef struct _ZoeIntake ZoeIntake;

ZoeIntake *zoe_intake_new (GError **error);
void zoe_intake_free (ZoeIntake *intake);

ZoeLoader *zoe_intake_get_loader (ZoeIntake *intake);

/* From the name of each counter to a pointer to its total, a double, as it stood when the intake was made. */
GHashTable *zoe_intake_dup_first_totals (ZoeIntake *intake);

/* All that a read has brought. */
typedef struct {
  gsize size;
  gint64 latest; /* of its events, or G_MININT64 */
} ZoeIntakeYield;

/* Loads what the collector has handed over. With `waits`, that is all that was recorded before the call. */
ZoeIntakeYield zoe_intake_read (ZoeIntake *intake, gboolean waits);
