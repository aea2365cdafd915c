# All that the program and its tests need on any x86-64 Linux, with the latest Qt. docs/installing.md
# says how to use it.
name: kanbanflow
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx 16.*
  - cmake >=4.4
  - ninja
  - qt6-main
  - qt6-charts
  - libgl-devel
  - libopengl-devel
  - libboost-devel
  - cli11
  - nlohmann_json
  - simdjson
  - tomlplusplus
  - zlib
  - ffmpeg
  - font-inter
  - font-ttf-noto-emoji
  # For the tests
  - git
  - poppler
