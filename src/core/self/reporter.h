/* A labelled sum of collections: their call tree and their counters. Any thread may make these calls. */
#pragma once

#include "report/tree.h"
#include "self/collection.h"

#define ZOE_TYPE_REPORTER (zoe_reporter_get_type ())
G_DECLARE_FINAL_TYPE (ZoeReporter, zoe_reporter, ZOE, REPORTER, GObject)

/* The options, which may be NULL, decide how zones are merged. */
ZoeReporter *zoe_reporter_new (const char *label, const ZoeTreeOptions *options);

/* The process's own, labelled "Default". The caller gets no reference. */
ZoeReporter *zoe_reporter_get_default (void);
const char *zoe_reporter_get_label (ZoeReporter *self);

/* It costs what the collection holds, and keeps none of it. It fails past a million paths. */
gboolean zoe_reporter_add (ZoeReporter *self, ZoeCollection *collection, GError **error);

/* Forgets the tree, and puts every counter back to 0. */
void zoe_reporter_clear (ZoeReporter *self);

/* A counter starts from 0 or from the total that is set here. Deltas add to it, and a value replaces it. */
void zoe_reporter_set_counter (ZoeReporter *self, const char *name, double total);
double zoe_reporter_get_counter (ZoeReporter *self, const char *name);

/* Their names, sorted. */
GStrv zoe_reporter_list_counters (ZoeReporter *self);

/* The sum so far, for zoe_tree_print() or as rows. Both may be NULL. Of the scope it uses only `name`. */
ZoeTree *zoe_reporter_dup_tree (ZoeReporter *self, const ZoeScope *scope, const ZoeTreeOptions *options);
