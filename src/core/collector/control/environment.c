#include "collector/control/environment.h"

#include "collector/background.h"
#include "collector/control/hitches.h"
#include "collector/control/output-file.h"
#include "collector/platform.h"
#include "wire/chunk.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool
parse_integer (const char *text, long least, int *number)
{
  char *end;
  long value = strtol (text, &end, 10);

  *number = (int) value;
  return *end == '\0' && value >= least && value <= INT_MAX;
}

static void
apply_enabled (const char *text)
{
  if (strcasecmp (text, "none") == 0)
    zoe_set_enabled (false);
  else if (strcasecmp (text, "cpu") == 0)
    zoe_set_gpu_enabled (false);
  else if (strcasecmp (text, "gpu") == 0)
    zoe_set_cpu_enabled (false);
  else if (strcasecmp (text, "all") != 0)
    zoe_say ("ZOETROPE_ENABLED is ignored: expected all, cpu, gpu or none, not \"%s\"", text);
}

static void
apply_category (const char *item, size_t length)
{
  char name[ZOE_MAX_TEXT + 1];
  bool is_off = *item == '-';

  while (item[length - 1] == ' ')
    length--;
  (void) snprintf (name, sizeof name, "%.*s", (int) length - is_off, item + is_off);
  zoe_set_category_enabled (name, !is_off);
}

/* A list that starts by naming a category to record means only those named. */
static void
apply_categories (const char *list)
{
  const char *item = list + strspn (list, ", ");

  if (*item != '-' && *item != '\0')
    zoe_set_category_enabled ("*", false);
  for (size_t length; (length = strcspn (item, ",")) > 0; item += length + strspn (item + length, ", "))
    apply_category (item, length);
}

static void
apply_history (const char *text)
{
  int frames;

  if (parse_integer (text, 0, &frames))
    zoe_set_history_frames ((uint32_t) frames);
  else
    zoe_say ("ZOETROPE_HISTORY is ignored: expected a number of frames, not \"%s\"", text);
}

static void
apply_rotation (const char *text)
{
  static const char *const units[] = { "", "B", "", "K", "KB", "KiB", "M", "MB", "MiB", "G", "GB", "GiB" };
  char *end;
  long long count = strtoll (text, &end, 10);

  for (size_t i = 0; i < sizeof units / sizeof *units && end != text; i++) {
    size_t shift = i / 3 * 10;

    if (strcasecmp (end + strspn (end, " "), units[i]) == 0 && count >= 0 && count < LLONG_MAX >> shift) {
      zoe_set_rotation ((uint64_t) count << shift);
      return;
    }
  }
  zoe_say ("ZOETROPE_ROTATE is ignored: expected a whole size such as 500M, not \"%s\"", text);
}

static void
apply_clock (const char *text)
{
  zoe_set_clock (text);
}

static void
apply_priority (const char *text)
{
  int nice;

  if (parse_integer (text, INT_MIN, &nice))
    zoe_set_background_priority (nice);
  else
    zoe_say ("ZOETROPE_PRIORITY is ignored: expected a nice value from -20 to 19, not \"%s\"", text);
}

static void
apply_cpus (const char *text)
{
  zoe_set_background_cpus (text);
}

static void
apply_output (const char *path)
{
  zoe_output_file_note_inheritance (path);
  zoe_output (path);
}

static void
apply_flight (const char *path)
{
  zoe_flight (path);
}

/* Not with strtod(), which goes by the locale. Returns 0 for anything but digits and one point. */
static double
parse_decimal (const char *text)
{
  double value = 0, divisor = 0;

  for (; *text != '\0'; text++) {
    if (*text == '.' && divisor == 0) {
      divisor = 1;
    } else if (*text >= '0' && *text <= '9') {
      value = value * 10 + (*text - '0');
      divisor *= 10;
    } else {
      return 0;
    }
  }
  return divisor > 0 ? value / divisor : value;
}

static void
apply_hitches (const char *path)
{
  const char *time = zoe_platform_getenv ("ZOETROPE_HITCH_MS"),
             *count = zoe_platform_getenv ("ZOETROPE_HITCH_FILES");
  double milliseconds = time != NULL ? parse_decimal (time) : ZOE_HITCH_MS;
  int files = ZOE_HITCH_FILES;

  if (milliseconds == 0) {
    zoe_say ("ZOETROPE_HITCH_MS is ignored: expected milliseconds such as 33.3, not \"%s\"", time);
    milliseconds = ZOE_HITCH_MS;
  }
  if (count != NULL && !parse_integer (count, 0, &files)) {
    zoe_say ("ZOETROPE_HITCH_FILES is ignored: expected a number of files, not \"%s\"", count);
    files = ZOE_HITCH_FILES;
  }
  zoe_save_hitches (path, milliseconds, (uint32_t) files);
}

static void
apply_listen (const char *address)
{
  zoe_listen (address, zoe_platform_getenv ("ZOETROPE_TOKEN"));
}

static void
apply_wait (const char *text)
{
  int seconds = -1;

  if (strcasecmp (text, "forever") != 0 && !parse_integer (text, 0, &seconds))
    zoe_say ("ZOETROPE_WAIT is ignored: expected whole seconds or \"forever\", not \"%s\"", text);
  else if (!zoe_wait_for_viewer (seconds))
    zoe_say ("going on without a viewer");
}

/* Settings come before the sinks, which start recording. */
static const struct {
  const char *name;
  void (*apply) (const char *text);
} variables[] = {
  { "ZOETROPE_ENABLED", apply_enabled },   { "ZOETROPE_CLOCK", apply_clock },
  { "ZOETROPE_PRIORITY", apply_priority }, { "ZOETROPE_CPUS", apply_cpus },
  { "ZOETROPE_LABEL", zoe_set_label },     { "ZOETROPE_CATEGORIES", apply_categories },
  { "ZOETROPE_HISTORY", apply_history },   { "ZOETROPE_ROTATE", apply_rotation },
  { "ZOETROPE_FLIGHT", apply_flight },     { "ZOETROPE_HITCHES", apply_hitches },
  { "ZOETROPE_OUTPUT", apply_output },     { "ZOETROPE_LISTEN", apply_listen },
  { "ZOETROPE_WAIT", apply_wait },
};

void
zoe_environment_apply (void)
{
  static bool is_applied;
  int saved_errno = errno;

  if (is_applied)
    return;

  is_applied = true;
  zoe_platform_note_process ();
  for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
    const char *text = zoe_platform_getenv (variables[i].name);
    if (text != NULL)
      variables[i].apply (text);
  }
  errno = saved_errno;
}
