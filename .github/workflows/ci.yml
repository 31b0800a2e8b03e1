name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    steps:
      # Without git, the checkout would be an archive, and .ci/run needs a repository.
      - name: Install what the other steps need
        run: |
          apt-get update -qq
          apt-get install -qq --no-install-recommends ca-certificates curl git
      - uses: actions/checkout@v4
      # Debian has no .NET SDK.
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
        env:
          DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: 1
      - name: Run every check
        run: |
          git config --global --add safe.directory '*'  # the checkout belongs to the runner's user
          .ci/run
