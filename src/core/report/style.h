#pragma once

/* Text and CSV leave the notices to the caller. JSON has them. */
typedef enum {
  ZOE_REPORT_TEXT,
  ZOE_REPORT_JSON,
  ZOE_REPORT_CSV,
} ZoeReportStyle;
