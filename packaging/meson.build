if not installs_libraries
  subdir_done()
endif

# The paths in these are relative, so that an installation can be moved.
libdir = get_option('prefix') / get_option('libdir')
foreach name : ['zoetrope-config.cmake', 'zoetrope-config-version.cmake']
  configure_file(
    input: 'cmake' / name + '.in',
    output: name,
    configuration: {
      'VERSION': meson.project_version(),
      'LIBDIR': libdir,
      'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
      'STATIC_LINK_ARGS': ';'.join(static_link_args),
      'POINTER_SIZE': cc.sizeof('void *'),
    },
    format: 'cmake@',
    install_dir: libdir / 'cmake/zoetrope',
  )
endforeach

if meson.is_subproject()
  subdir_done()
endif

generator_env = {'PYTHONDONTWRITEBYTECODE': '1'}
manual_dir = get_option('datadir') / 'doc/zoetrope'
install_data('../README.md', install_dir: manual_dir)
install_subdir('../docs', install_dir: manual_dir)

# The pages link to these.
install_data('../src/core/self/example.c', install_dir: manual_dir / 'src/core/self')
install_subdir('../tests/gpu/examples', install_dir: manual_dir / 'tests/gpu', exclude_files: 'meson.build')

generated_manual = [custom_target('api-reference',
  output: 'api.md',
  depfile: 'api.d',
  command: [find_program('api_reference.py'), meson.project_build_root(), '@OUTPUT@', '@DEPFILE@'],
  install: true,
  install_dir: manual_dir / 'docs',
)]
alias_target('api', generated_manual)

described = has_app ? [[zoetrope_app, 'see why the frames of a program are slow']] : []
described += has_cli ? [[zoetrope_cli, 'record, report on and export captures of frames']] : []
described += has_demo ? [[zoetrope_demo, 'a simulation for Zoetrope to profile']] : []

# They come from each program's --help, which a cross build may not be able to run.
foreach program : meson.can_run_host_binaries() ? described : []
  name = program[0].name()
  generated_manual += custom_target(
    output: [name + '.1', name, '_' + name, name + '.fish'],
    command: [
      find_program('describe_program.py'),
      program,
      meson.project_version(),
      get_option('prefix') / manual_dir,
      '@OUTPUT@',
    ],
    depend_files: 'help_text.py',
    env: generator_env,
    install: true,
    install_dir: [
      get_option('mandir') / 'man1',
      get_option('datadir') / 'bash-completion/completions',
      get_option('datadir') / 'zsh/site-functions',
      get_option('datadir') / 'fish/vendor_completions.d',
    ],
  )
endforeach
