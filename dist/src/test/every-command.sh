#!/usr/bin/env bash
# Runs every command through the launcher $1, on a copy in the current folder of the examples in $2.
# It also reaches each library that is loaded late or has native code.
set -euo pipefail
bigdiff=$1
cp "$2"/*.* .
chmod u+w ./*.*

# expect STATUS WORDS COMMAND ARGUMENT...
expect() {
  local status=0
  said=$("$bigdiff" "${@:3}" 2>&1) || status=$?
  if [[ $status != "$1" || $said != *"$2"* || $said == *WARNING* ]]; then
    printf '%s should give status %s and "%s", but gave %s:\n%s\n' "${*:3}" "$1" "$2" $status "$said" >&2
    exit 1
  fi
  echo "$3"
}

counts='1 added, 1 removed, 2 changed'
expect 1 "$counts" rows old.csv new.csv --key sku --out changes --report a.html --report a.xlsx
grep -q Hojicha a.html
expect 0 "$counts" apply old.csv changes -o updated.csv
iconv -f UTF-8 -t GBK updated.csv >légacy.csv
expect 0 'Equal: 5 rows' rows légacy.csv new.csv --key sku --left-encoding GBK
expect 1 "$counts" sql 'sqlite:shop.db#stock' '#migrated' --execute
expect 0 'stored 5 rows' snapshot old.csv --key sku -o old.snap
printf 'comparisons:\n  - {left: old.snap, right: new.csv}\n  - {left: a.xlsx, right: a.xlsx, sheet: 1}\n' >job.yaml
expect 1 '"different"' run job.yaml --format json
zstd -q opted-out.txt
expect 0 'kept 3, dropped 2' set subtract everyone.txt opted-out.txt.zst
expect 0 'kept 5' shuffle everyone.txt
expect 1 '+Warm the pot' text old.txt new.txt
echo "$said" >fix.patch
expect 0 '' patch old.txt fix.patch -o patched.txt
cmp patched.txt new.txt
expect 0 "$(cat new.txt)" merge old.txt old.txt new.txt
