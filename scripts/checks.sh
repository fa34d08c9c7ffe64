# shellcheck shell=bash
# The commands that need no launcher: setup, test and lint.

run_setup() {
  set_aside_dir "$@"
  ((${#ARGUMENTS[@]} == 0)) || die "setup does not take ${ARGUMENTS[*]}."
  set_up
  say "Everything is installed and built."
}

require_sources() {
  if is_release; then die "$1 needs a checkout, and this is a release."; fi
}

run_test() {
  local argument unit_only='' options=()
  require_sources test
  set_aside_dir "$@"
  for argument in ${ARGUMENTS[@]+"${ARGUMENTS[@]}"}; do
    case $argument in
      --unit) unit_only=yes ;;
      --containers) options+=(-Dseckill.stores=containers) ;;
      *) options+=("$argument") ;;
    esac
  done
  if [[ $unit_only ]]; then run_unit_tests ${options[@]+"${options[@]}"}; else run_all_tests ${options[@]+"${options[@]}"}; fi
}

# Tests that need a store, a stack or another process are tagged "integration". The others need no packaged jars.
run_unit_tests() {
  require_tools java maven
  with_lock "$BUILD_LOCK" maven test -DexcludedGroups=integration "$@"
}

run_all_tests() {
  require_tools java maven redis mysql mysqldump nginx curl openssl jq
  if [[ ${SECKILL_BROWSER:-} == required ]]; then require_tools chromium; fi
  find_chromium || unset SECKILL_CHROMIUM
  find_helm || say "The Helm chart's test is skipped, because there is no helm. ./seckill lint installs it."
  # A test that calls ./seckill must not wait for the build that it is part of.
  SECKILL_NO_BUILD=1 with_lock "$BUILD_LOCK" maven verify "$@"
  [[ ${SECKILL_CHROMIUM:-} ]] || say "The browser tests were skipped, because there is no Chromium. Set SECKILL_CHROMIUM."
}

run_lint() {
  local format=check failed=()
  require_sources lint
  set_aside_dir "$@"
  case ${ARGUMENTS[*]:-} in
    '') ;;
    --fix) format=apply ;;
    *) die "lint takes only --fix, not ${ARGUMENTS[*]}." ;;
  esac
  require_tools java maven shellcheck luacheck promtool jq npm compose helm actionlint
  cd "$CHECKOUT" || exit

  say "Spotless..."
  maven --quiet "spotless:$format" || failed+=(Spotless)
  say "Error Prone and NullAway..."
  maven --activate-profiles lint test-compile | show_problems || failed+=("Error Prone")
  say "shellcheck..."
  lint_shell || failed+=(shellcheck)
  say "luacheck..."
  "$LUACHECK" --quiet --no-color scripts/lua loadtest/src/main/resources || failed+=(luacheck)
  say "Prettier, ESLint and tsc..."
  lint_pages "$format" || failed+=("the web pages")
  say "promtool..."
  lint_monitoring || failed+=(promtool)
  say "docker-compose config..."
  lint_compose || failed+=(docker-compose)
  say "helm lint..."
  "$SECKILL_HELM" lint --strict --quiet deploy/helm/seckill --values deploy/helm/example.yaml || failed+=(helm)
  say "actionlint..."
  "$ACTIONLINT" -shellcheck "$SHELLCHECK" .github/workflows/*.yml || failed+=(actionlint)

  ((${#failed[@]} == 0)) || die "Lint failed: ${failed[*]}."
  say "Lint passed."
}

# Filters Maven's output, because its --quiet option would also hide the warnings that fail the build.
show_problems() {
  grep -v '^\[INFO\]' || true
}

lint_pages() (
  cd gateway-service || exit
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent --no-audit --no-fund || exit
  PATH=$PWD/node_modules/.bin:$PATH
  prettier --log-level warn --print-width 120 "--${1/apply/write}" "src/main/resources/web/**/*.{js,css}" &&
    (cd .. && eslint --config gateway-service/eslint.config.js {gateway-service,loadtest}/src/main/resources) &&
    tsc
)

# promtool cannot read a dashboard, so the dashboard's queries are converted to rules for it to check.
lint_monitoring() {
  mkdir -p target &&
    jq '{groups: [{name: "dashboard", rules: [.panels[].targets[].expr | gsub("[$]__rate_interval"; "1m") | {record: "query", expr: .}]
      | to_entries | map(.value.record += "_\(.key)" | .value)}]}' deploy/grafana/seckill.json >target/dashboard-queries.json &&
    "$PROMTOOL" check config deploy/prometheus/prometheus.yml &&
    "$PROMTOOL" check rules target/dashboard-queries.json &&
    "$PROMTOOL" test rules deploy/prometheus/alerts.test.yaml
}

lint_compose() {
  mkdir -p target && add_secrets target/lint.env "${COMPOSE_SECRETS[@]}" 2>/dev/null &&
    "${COMPOSE[@]}" --file deploy/docker-compose.yml --env-file target/lint.env --profile monitoring config --quiet
}

# The scripts are checked through the file that sources them, so that the checker sees their shared variables.
lint_shell() {
  "$SHELLCHECK" --external-sources --check-sourced seckill .ci/run deploy/{ready,buy-one} deploy/mysql/{client,backup,restore}
}
