# A viewer finishes a killed program's work with the collector's own encoder. This copy of it is hidden, has no
# threads, and takes from stand-ins.c what the rest of the collector would give it.
libflight = static_library('flight',
  'flight.c',
  'image.c',
  'outlet.c',
  'stand-ins.c',
  'tail.c',
  '../../collector/encoder.c',
  '../../collector/replay.c',
  encoding_sources,
  c_args: '-Dzoe_now=zoe_flight_now',
  include_directories: layers,
  dependencies: dependency('gio-2.0'),
  gnu_symbol_visibility: 'hidden',
  pic: true,
)
