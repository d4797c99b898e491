/* The facts of a capture's processes, as they stand. One thread sets them. */
#pragma once

#include "store/capture.h"

typedef struct _ZoeFactTable ZoeFactTable;

ZoeFactTable *zoe_fact_table_new (void);
void zoe_fact_table_free (ZoeFactTable *table);
void zoe_fact_table_set (ZoeFactTable *table, guint process, const ZoeFactEntry *entry);
void zoe_fact_table_share (ZoeFactTable *table, ZoeCapture *capture);
