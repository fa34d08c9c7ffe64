# shellcheck shell=bash
# The commands that need no launcher: setup, test and lint.

# Every command takes --dir, but these use no stack folder. Leaves the other arguments in ARGUMENTS.
set_aside_dir() {
  ARGUMENTS=()
  while (($#)); do
    case $1 in
      --dir | --dir=*)
        if [[ $1 == --dir ]]; then shift; fi
        (($#)) || die "--dir needs a folder."
        say "This command uses no stack folder, so --dir has no effect."
        ;;
      *) ARGUMENTS+=("$1") ;;
    esac
    shift
  done
}

run_setup() {
  set_aside_dir "$@"
  ((${#ARGUMENTS[@]} == 0)) || die "setup does not take ${ARGUMENTS[*]}."
  set_up
  say "Everything is installed and built."
}

run_test() {
  set_aside_dir "$@"
  require_tools java maven redis mysql curl openssl jq
  if [[ ${SECKILL_BROWSER:-} == required ]]; then require_tools chromium; fi
  find_chromium || unset SECKILL_CHROMIUM
  # A test that calls ./seckill must not wait for the build that it is part of.
  SECKILL_NO_BUILD=1 with_lock "$BUILD_LOCK" maven verify ${ARGUMENTS[@]+"${ARGUMENTS[@]}"}
  [[ ${SECKILL_CHROMIUM:-} ]] || say "The browser tests were skipped, because there is no Chromium. Set SECKILL_CHROMIUM."
}

run_lint() {
  local format=check failed=()
  set_aside_dir "$@"
  case ${ARGUMENTS[*]:-} in
    '') ;;
    --fix) format=apply ;;
    *) die "lint takes only --fix, not ${ARGUMENTS[*]}." ;;
  esac
  require_tools java maven shellcheck luacheck promtool jq npm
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

  ((${#failed[@]} == 0)) || die "Lint failed: ${failed[*]}."
  say "Lint passed."
}

# Maven's --quiet would hide the warnings that fail the build.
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

# promtool reads no dashboard, so it is given the dashboard's queries as rules.
lint_monitoring() {
  mkdir -p target &&
    jq '{groups: [{name: "dashboard", rules: [.panels[].targets[].expr | gsub("[$]__rate_interval"; "1m") | {record: "query", expr: .}]
      | to_entries | map(.value.record += "_\(.key)" | .value)}]}' deploy/grafana/seckill.json >target/dashboard-queries.json &&
    "$PROMTOOL" check rules deploy/prometheus/alerts.yaml target/dashboard-queries.json &&
    "$PROMTOOL" test rules deploy/prometheus/alerts.test.yaml
}

# The scripts are checked through the file that sources them, where their shared variables are in view.
lint_shell() {
  "$SHELLCHECK" --external-sources --check-sourced seckill .ci/run
}
