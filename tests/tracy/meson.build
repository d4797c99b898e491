# Each name has its source, what it needs with and without TRACY_ENABLE, and any other flags.
marked = {
  'c': ['marked.c', zoetrope_dep, [], []],
  'cpp': [['marked.cpp', tracy_client_source], zoetrope_dep, threads, []],
  'gl': ['marked-gl.cpp', zoetrope_gl_dep, epoxy, []],
}
if runs_vulkan
  vulkan_device = declare_dependency(
    sources: '../gpu/vulkan-context.c',
    include_directories: '../gpu',
    dependencies: [zoetrope_vulkan_dep, vulkan_loader, dependency('glib-2.0')],
  )
  marked += {
    'vulkan': ['marked-vulkan.cpp', [], vulkan_device, []],
    'vulkan-table': ['marked-vulkan.cpp', [], vulkan_device, ['-DTRACY_VK_USE_SYMBOL_TABLE']],
  }
endif

programs = []
foreach name, parts : marked
  foreach is_on : [true, false]
    flags = parts[3] + (is_on ? ['-DTRACY_ENABLE', '-DTRACY_FIBERS'] : [])
    programs += executable('marked-' + name + (is_on ? '' : '-off'), parts[0],
      c_args: flags,
      cpp_args: flags + ['-std=c++17', '-Wshadow'],
      include_directories: tracy_compat_includes,
      dependencies: [parts[2], is_on ? parts[1] : []],
    )
  endforeach
endforeach

programs += executable('mixed', 'mixed.cpp',
  cpp_args: '-DTRACY_ENABLE',
  include_directories: tracy_compat_includes,
  dependencies: zoetrope_dep,
)

mock_client = static_library('mock-client', 'mock/client.c', include_directories: 'mock', dependencies: dependency('glib-2.0'))
foreach language : ['c', 'cpp']
  programs += executable('fed-' + language, 'fed.' + language,
    c_args: '-DZOE_TRACY',
    cpp_args: ['-DZOE_TRACY', '-std=c++11', '-Wshadow'],
    include_directories: [tracy_feed_includes, 'mock'],
    link_with: mock_client,
    dependencies: [zoetrope_gl_dep, epoxy],
  )
endforeach

test('tracy',
  executable('test-tracy', 'test-tracy.c',
    c_args: runs_vulkan ? '-DHAS_VULKAN' : [],
    include_directories: '../collector',
    dependencies: support_dep,
  ),
  depends: programs,
  env: env_without_leak_check,
  protocol: 'tap',
  timeout: 120,
)
