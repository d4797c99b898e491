# A wheel has the libraries under their sonames, so that native code in the process shares its collector.
beside = []
if get_option('wheel')
  beside = '-Wl,-rpath,$ORIGIN'
  foreach library : [libzoetrope, libzoetrope_cuda]
    custom_target(
      input: library,
      output: 'lib@0@.so.@1@'.format(library.name(), meson.project_version().split('.')[0]),
      command: ['cp', '@INPUT@', '@OUTPUT@'],
      install: true,
      install_dir: python_install_dir / 'zoetrope',
    )
  endforeach
endif

# The build folder gets a whole package, so PYTHONPATH=BUILD/src/python works without installing.
python_extension = python.extension_module('_native', python_c_sources,
  dependencies: [python_dep, zoetrope_dep, threads],
  # The hook calls into the interpreter several times for each traced call.
  c_args: '-fno-plt',
  link_args: beside,
  install: true,
  install_dir: python_install_dir / 'zoetrope',
  install_rpath: installed_rpath,
)

python_cuda_extension = python.extension_module('_cuda', '../cuda.c',
  dependencies: [python_dep, zoetrope_cuda_dep],
  link_args: beside,
  install: true,
  install_dir: python_install_dir / 'zoetrope',
  install_rpath: installed_rpath,
)
python_package = [python_extension, python_cuda_extension]
foreach name : ['__init__.py', '__main__.py', '_cuda.pyi', '_decorator.py', '_native.pyi', 'cuda.py', 'py.typed']
  python_package += import('fs').copyfile(name, install: true, install_dir: python_install_dir / 'zoetrope')
endforeach
