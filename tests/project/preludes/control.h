#include <stdbool.h>

#define GIT_COMMIT "0123abc"

static struct {
  const char *name;
  bool is_boss_fight;
} * level;
