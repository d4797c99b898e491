#pragma once

#include "report/tree.h"

/* As JSON or CSV. Rows are flat, since readers of JSON cannot nest as deep as a recursion can. */
char *zoe_tree_print_table (const ZoeTree *tree, ZoeReportStyle style, guint iterations);
