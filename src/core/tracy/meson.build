# Headers only: Tracy's macros on our collector, and ours on Tracy's client.
tracy_compat_includes = include_directories('compat', 'compat/tracy')
tracy_feed_includes = include_directories('feed')
tracy_client_source = files('compat/TracyClient.cpp')

tracy_back_ends = (has_gl ? ['gl'] : []) + (has_vulkan ? ['vulkan'] : [])
tracy_modules = ['zoetrope']
tracy_deps = [zoetrope_dep]
foreach name : tracy_back_ends
  tracy_modules += 'zoetrope-' + name
  tracy_deps += get_variable('zoetrope_@0@_dep'.format(name))
endforeach
meson.override_dependency('zoetrope-tracy',
  declare_dependency(include_directories: tracy_compat_includes, dependencies: tracy_deps),
)
if not installs_libraries
  subdir_done()
endif

install_headers('feed/zoetrope-gl-to-tracy.h', 'feed/zoetrope-to-tracy.h', 'feed/zoetrope-tracy-state.h')

# In a folder of their own, so that they never hide Tracy's from a program that wants those.
install_subdir('compat', install_dir: get_option('includedir') / 'zoetrope-tracy', strip_directory: true)
pkgconfig.generate(
  name: 'zoetrope-tracy',
  description: 'Builds a program that is marked for Tracy against Zoetrope',
  subdirs: ['zoetrope-tracy', 'zoetrope-tracy/tracy'],
  requires: tracy_modules,
)
