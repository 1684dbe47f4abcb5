# shellcheck shell=sh
# shellcheck disable=SC2034
# Finds Java.

fail() {
  printf 'bigdiff: %s\n' "$1" >&2
  exit 2
}

# Sets $jdk, $jdk_major and $jdk_version to those of the Java in $1, if it is the newest so far.
# Versions come from the "release" file: starting each JVM to ask would double a small run.
consider_java() {
  [ -x "$1/bin/$program" ] && [ -r "$1/release" ] || return 0
  while IFS='="' read -r field _ value _; do
    [ "$field" = JAVA_VERSION ] || continue
    if [ "${value%%[!0-9]*}" -gt "$jdk_major" ]; then
      jdk=$1 jdk_major=${value%%[!0-9]*} jdk_version=$value
    fi
    return 0
  done <"$1/release"
}

# Finds the newest Java that has the program $2. $1 is what messages call it.
find_java() {
  program=$2 jdk='' jdk_major=16 jdk_version=''
  if [ -n "${BIGDIFF_JAVA_HOME:-}" ]; then
    consider_java "$BIGDIFF_JAVA_HOME"
    [ -n "$jdk" ] || fail "BIGDIFF_JAVA_HOME is not a $1 17 or newer: $BIGDIFF_JAVA_HOME"
    return
  fi
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    "${HOME:-}"/.sdkman/candidates/java/* "${HOME:-}"/.jdks/*; do
    consider_java "$home"
  done
  if [ -z "$jdk" ] && home=$(command -v "$program"); then
    home=$(readlink -f "$home")
    consider_java "${home%/bin/*}"
    # A version manager's java is a script, so only it can say where it leads.
    [ -n "$jdk" ] || consider_java "$(java -XshowSettings:properties -version 2>&1 </dev/null |
      sed -n 's/^ *java\.home = //p')"
  fi
  [ -n "$jdk" ] || fail "no $1 17 or newer was found; install one, or name it in BIGDIFF_JAVA_HOME"
}
