name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The goldens were taken with Debian 12's DOSBox and Wine.
    container: rust:1.95.0-bookworm
    timeout-minutes: 60
    env:
      HAS_WINDOWS_DISKS: ${{ secrets.WINDOWS_DISKS_URL != '' }}
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # Some tests read the first release from the history.

      # In the container the checkout has another owner, and git would not read that history.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"

      - run: rustup component add rustfmt clippy

      - name: Install Windows 1.03, and DOS if its disks are there too
        if: env.HAS_WINDOWS_DISKS == 'true'
        env:
          WINDOWS_DISKS_URL: ${{ secrets.WINDOWS_DISKS_URL }}
        run: |
          curl --fail --silent --show-error --location --output "$RUNNER_TEMP/disks.zip" "$WINDOWS_DISKS_URL"
          cargo xtask windows install "$RUNNER_TEMP/disks.zip"
          cargo xtask windows install-printer "$RUNNER_TEMP/disks.zip"

      - name: Test
        run: .ci/run ${{ env.HAS_WINDOWS_DISKS == 'true' && '--require windows' || '' }}

      - name: Keep the evidence of failures
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: failed-scenarios
          path: |
            target/scenarios
            target/monkey
          if-no-files-found: ignore
