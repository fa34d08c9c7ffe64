name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # The upgrade test builds the latest release from its commit.
          fetch-depth: 0
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "25"
          cache: maven
      # With it on PATH, ./seckill takes the servers and linters from conda-forge.
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: logs
          path: |
            */target/surefire-reports
            */target/stacks/*/logs
            system-tests/target/deployment/*/output.log
            system-tests/target/screenshots

  # This job has not been run yet. It is the only check that builds the image and starts containers.
  compose:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: ./seckill compose up
      - name: Buy one unit
        run: |
          OPERATOR_TOKEN=$(./seckill compose token --admin)
          BUYER_TOKEN=$(./seckill compose token --buyer ann)
          export OPERATOR_TOKEN BUYER_TOKEN
          deploy/buy-one http://127.0.0.1:8080 http://127.0.0.1:8081
      - if: failure()
        run: ./seckill compose logs
