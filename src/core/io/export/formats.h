/* The writers behind zoe_export(). Each leaves any error in the selection. */
#pragma once

#include "io/export/selection.h"
#include "io/export/text-writer.h"

void zoe_write_trace (ZoeSelection *selection, ZoeTextWriter *text);
void zoe_write_csv (ZoeSelection *selection, ZoeTextWriter *text);
void zoe_write_capture (ZoeSelection *selection, const char *path);
