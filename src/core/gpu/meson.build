# Each zone makes several calls into the collector, which -fno-plt shortens.
libtracker = static_library('zoetrope-tracker',
  'device-clock.c',
  'placer.c',
  'track.c',
  'tracker.c',
  c_args: '-fno-plt',
  include_directories: layers,
  gnu_symbol_visibility: 'hidden',
)

gpu_back_ends = {
  'cuda': {'folder': 'cuda', 'sources': files('cuda/cuda.c', 'cuda/driver.c'), 'needs': libdl, 'times': 'CUDA streams'},
  'gpu': {'folder': 'any', 'sources': files('any/any.c'), 'needs': [], 'times': 'the work of any GPU API'},
}
if has_gl
  gpu_back_ends += {'gl': {
    'folder': 'gl',
    'sources': files('gl/gl.c'),
    'needs': [epoxy, libdl],
    'requires': 'epoxy',
    'times': 'OpenGL work',
  }}
endif
if has_vulkan
  gpu_back_ends += {'vulkan': {
    'folder': 'vulkan',
    'sources': files('vulkan/batches.c', 'vulkan/device.c', 'vulkan/queries.c', 'vulkan/recording.c', 'vulkan/vulkan.c'),
    'needs': threads,
    'times': 'Vulkan queues',
  }}
endif

# Each defines libzoetrope_NAME and zoetrope_NAME_dep.
foreach name, back_end : gpu_back_ends
  library = shared_library('zoetrope-' + name,
    back_end['sources'],
    c_args: '-fno-plt',
    include_directories: layers,
    link_with: libtracker,
    dependencies: [zoetrope_dep, back_end['needs']],
    gnu_symbol_visibility: 'hidden',
    version: meson.project_version(),
    install: installs_libraries,
    install_rpath: installed_rpath,
  )
  library_dep = declare_dependency(link_with: library, include_directories: back_end['folder'], dependencies: zoetrope_dep)
  set_variable('libzoetrope_' + name, library)
  set_variable('zoetrope_@0@_dep'.format(name), library_dep)
  meson.override_dependency('zoetrope-' + name, library_dep)
  if installs_libraries
    install_headers(back_end['folder'] / 'zoetrope-@0@.h'.format(name))
    pkgconfig.generate(library,
      description: 'Times @0@ for Zoetrope'.format(back_end['times']),
      requires: [libzoetrope, back_end.get('requires', [])],
    )
  endif
endforeach
