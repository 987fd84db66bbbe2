name: Tests

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  tests:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        php: ['8.2', '8.3', '8.4', '8.5']
        typo3: ['13', '14']
    env:
      DEV_MCP_REQUIRE_TYPO3: '1'
      DEV_MCP_TEST_MAJORS: ${{ matrix.typo3 }}
      DEV_MCP_TEST_SECOND_PHP: ''
    steps:
      - uses: actions/checkout@v4
      - uses: shivammathur/setup-php@v2
        with:
          php-version: ${{ matrix.php }}
          extensions: ffi, gd, intl, mbstring, mysqli, pdo_mysql, pdo_pgsql, pdo_sqlite, zip
          coverage: none
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /home/runner/.local/bin/micromamba
      - name: Install the programs that the tests start
        run: |
          sudo apt-get update
          sudo apt-get install --yes clang libclang-dev mariadb-server postgresql python3-venv tmux zip
      - run: .ci/run
