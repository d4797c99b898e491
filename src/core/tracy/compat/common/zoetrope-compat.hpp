/* The classes behind Tracy's C++ macros. Programs that wrap Tracy use them directly. */
#pragma once

#include "zoetrope-compat.h"

#include <stdarg.h>

namespace tracy
{

enum class PlotFormatType : uint8_t {
  Number,
  Memory,
  Percentage
};

struct SourceLocationData {
  const char *name;
  const char *function;
  const char *file;
  uint32_t line;
  uint32_t color;
};

class ScopedZone
{
public:
  __attribute__ ((always_inline)) ScopedZone (ZoeSite &site, bool is_active)
      : zone_ (is_active ? zoe_site_begin (&site) : zoe_site_skip ())
  {
  }
  ScopedZone (const SourceLocationData *place, int32_t = -1, bool is_active = true) : zone_ (0)
  {
    const ZoeSite site =
        ZOE_SITE_INIT (place->name, place->function, place->file, place->line, nullptr, place->color);

    zone_ = is_active ? zoe_site_begin_once (&site) : zoe_site_skip ();
  }
  ScopedZone (const SourceLocationData &place, bool is_active) : ScopedZone (&place, 0, is_active)
  {
  }
  ScopedZone (uint32_t line, const char *file, size_t file_size, const char *function, size_t function_size,
              const char *name, size_t name_size, uint32_t color, int32_t = -1, bool is_active = true)
      : zone_ (0)
  {
    ZoeTracyPlace place;

    if (is_active && zoe_zones_record ())
      zone_ = zoe_site_begin_once (
          zoe_tracy_place (&place, line, file, file_size, function, function_size, name, name_size, color));
    else
      zone_ = zoe_site_skip ();
  }
  ScopedZone (uint32_t line, const char *file, size_t file_size, const char *function, size_t function_size,
              const char *name, size_t name_size, int32_t depth, bool is_active = true)
      : ScopedZone (line, file, file_size, function, function_size, name, name_size, 0U, depth, is_active)
  {
  }
  ScopedZone (const ScopedZone &) = delete;
  ScopedZone &operator= (const ScopedZone &) = delete;
  __attribute__ ((always_inline)) ~ScopedZone ()
  {
    zoe_site_end (zone_);
  }

  void
  Text (const char *text, size_t size)
  {
    zoe_tracy_zone_text (zone_, text, size);
  }
  void
  Name (const char *text, size_t size)
  {
    zoe_tracy_zone_name (zone_, text, size);
  }
  void
  Value (uint64_t value)
  {
    zoe_tracy_zone_value (zone_, value);
  }
  void
  Color (uint32_t)
  {
  }
  bool
  IsActive () const
  {
    return zoe_zone_records (zone_);
  }

  __attribute__ ((format (printf, 2, 3))) void
  TextFmt (const char *format, ...)
  {
    va_list arguments;

    va_start (arguments, format);
    add_formatted (&ScopedZone::Text, format, arguments);
    va_end (arguments);
  }
  __attribute__ ((format (printf, 2, 3))) void
  NameFmt (const char *format, ...)
  {
    va_list arguments;

    va_start (arguments, format);
    add_formatted (&ScopedZone::Name, format, arguments);
    va_end (arguments);
  }

private:
  __attribute__ ((format (printf, 3, 0))) void
  add_formatted (void (ScopedZone::*add) (const char *, size_t), const char *format, va_list arguments)
  {
    ZoeTracyText made;

    if (zoe_zone_records (zone_) && vsnprintf (made.text, sizeof made.text, format, arguments) >= 0)
      (this->*add) (made.text, strlen (made.text));
  }

  ZoeZoneHandle zone_;
};

/* ZoeLockable tries a lock before it waits, and Tracy takes mutexes that cannot be tried. */
template <class Mutex> class ZoeTriable
{
public:
  void
  lock ()
  {
    mutex_.lock ();
  }
  void
  unlock ()
  {
    mutex_.unlock ();
  }
  bool
  try_lock ()
  {
    return attempt (mutex_, 0);
  }
  void
  lock_shared ()
  {
    mutex_.lock_shared ();
  }
  void
  unlock_shared ()
  {
    mutex_.unlock_shared ();
  }
  bool
  try_lock_shared ()
  {
    return attempt_shared (mutex_, 0);
  }

private:
  template <class M>
  static auto
  attempt (M &m, int) -> decltype (bool (m.try_lock ()))
  {
    return m.try_lock ();
  }
  template <class M>
  static bool
  attempt (M &, long)
  {
    return false;
  }
  template <class M>
  static auto
  attempt_shared (M &m, int) -> decltype (bool (m.try_lock_shared ()))
  {
    return m.try_lock_shared ();
  }
  template <class M>
  static bool
  attempt_shared (M &, long)
  {
    return false;
  }

  Mutex mutex_;
};

template <class Mutex> class Lockable : public ZoeLockable<ZoeTriable<Mutex>>
{
public:
  explicit Lockable (const char *name) : ZoeLockable<ZoeTriable<Mutex>> (name), custom_name_ (nullptr)
  {
  }
  Lockable (const SourceLocationData *place)
      : Lockable (place->function != nullptr ? place->function : place->name)
  {
  }
  Lockable (const Lockable &) = delete;
  Lockable &operator= (const Lockable &) = delete;
  ~Lockable ()
  {
    free (custom_name_);
  }

  void
  Mark (const SourceLocationData *)
  {
  }
  void
  CustomName (const char *name, size_t size)
  {
    if (char *copy = zoe_tracy_rename_lock (&this->state_, name, size)) {
      free (custom_name_);
      custom_name_ = copy;
    }
  }

private:
  char *custom_name_;
};

template <class Mutex> class SharedLockable : public Lockable<Mutex>
{
public:
  using Lockable<Mutex>::Lockable;
};

inline void
StartupProfiler ()
{
}
inline void
ShutdownProfiler ()
{
}
inline bool
BeginSamplingProfiling ()
{
  return false;
}
inline void
EndSamplingProfiling ()
{
}

} // namespace tracy
