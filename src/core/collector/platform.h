/* What the collector needs from the system beyond POSIX. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* This model never allocates, and never takes the loader's lock. */
#define ZOE_THREAD_LOCAL __thread __attribute__ ((tls_model ("initial-exec")))

/* NULL when the variable is unset or empty, or the program runs with raised privileges. */
const char *zoe_platform_getenv (const char *name);

/* Does nothing if another thread could be reading the environment. */
void zoe_platform_setenv (const char *name, const char *value);

const char *zoe_platform_program_name (void);
bool zoe_platform_random (void *bytes, size_t size);
uint32_t zoe_platform_thread_id (void);

#define ZOE_CPU_NAME_SIZE 80

void zoe_platform_get_cpu_name (char name[ZOE_CPU_NAME_SIZE]);

/* The calling thread's totals. */
typedef struct {
  uint64_t page_faults;
  uint64_t preemptions;
  int64_t cpu_time;
} ZoeThreadUsage;

ZoeThreadUsage zoe_platform_thread_usage (void);

/* Untranslated, since translating may load a module while dlopen() is waiting for us. */
const char *zoe_platform_describe_error (int number);

/* Notes the CPUs and the name that the process was given, before the program changes its threads'. */
void zoe_platform_note_process (void);

#define ZOE_SYSTEM_NAME_SIZE 16

void zoe_platform_get_thread_name (char name[ZOE_SYSTEM_NAME_SIZE]);

/* Whether the calling thread has this name only because the process does. */
bool zoe_platform_is_inherited_name (const char *name);

#define ZOE_MAX_CPUS 1024

typedef struct {
  bool has[ZOE_MAX_CPUS];
} ZoeCpuSet;

/* These two return 0 or an errno. */
int zoe_platform_set_priority (uint32_t thread_id, int nice);
int zoe_platform_set_cpus (uint32_t thread_id, const ZoeCpuSet *cpus);

/* Names the calling thread, and sheds any pinning or real-time policy that it took from its creator. */
void zoe_platform_settle_thread (const char *name);

/* Gives the calling thread an empty table of descriptors, if the system allows it. */
bool zoe_platform_unshare_descriptors (void);

/* Asks for huge pages wherever a whole one fits in the range. */
void zoe_platform_prefer_huge_pages (void *start, size_t size);

/* A forked child finds zeros in the whole pages of the range, if the system can do that. */
void zoe_platform_keep_from_children (void *start, size_t size);

/* Puts one mapping in the place of another, with no moment at which a thread could find neither. */
bool zoe_platform_move_mapping (void *from, void *to, size_t size);

/* Asks that an empty file be overwritten in place, so that writing to it later needs no more room. */
void zoe_platform_avoid_copy_on_write (int file);

/* Takes a shared lock on a file, if there is one. It lasts until this process and all that are forked from it
 * have ended or run another program, whatever descriptors they close. */
void zoe_platform_hold_for_life (const char *path);

/* Whether the cycle counter is readable, steady, and the same on every core. */
bool zoe_platform_counter_is_trusted (void);

/* Whether the main thread has ended, and only `count` others are left. */
bool zoe_platform_only_threads_left (unsigned count);
