# Runs every check on each push and pull request.
name: Checks

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: checks-${{ github.ref }}
  cancel-in-progress: true

jobs:
  checks:
    runs-on: ubuntu-latest
    # Debian 12 is what the project is tested on, and as root the script installs the browsers itself.
    container:
      image: node:20-bookworm
      options: --init --shm-size=2g
    timeout-minutes: 60
    env:
      SCALING_COMPANION_CACHE: /opt/scaling-companion
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: /opt/scaling-companion
          key: checks-toolchain-${{ hashFiles('scripts/setup/toolchain.js') }}
      # The checkout belongs to the runner's user, and one test clones it.
      - run: git config --global --add safe.directory '*'
      # Firefox will not run as root with a home that is another user's.
      - run: chown root "$HOME"
      - run: bash .ci/run
