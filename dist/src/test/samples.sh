#!/usr/bin/env bash
# Makes, in the current folder, the files that the docs and the help name. Samples.java adds
# Parquet and xlsx. The folder starts with a copy of examples/.
set -euo pipefail

# Rows. Some snippets take "id" for their key, and others "sku".
for side in old new; do
  sed -E '1s/^/id,/; s/^100([0-9])/\1,&/' examples/$side.csv >$side.csv
done
cat >orders.csv <<'CSV'
id,amount,created_at,dt
1,10.50,2019-04-13 09:00:00,20190413
2,7.25,2019-04-13 10:30:00,20190413
3,3.00,2019-04-14 08:15:00,20190414
CSV
cp orders.csv export.csv
mkdir monday tuesday exports lake
printf 'day,id,total\n1,1,5\n1,2,6\n' >monday/part-0.csv
printf 'day,id,total\n1,1,5\n1,2,7\n' | gzip >tuesday/part-0.csv.gz
cp old.csv exports/stock.csv
cp new.csv lake/stg_stock.csv

# Databases
cp examples/shop.db shop.db
sqlite3 shop.db 'CREATE TABLE orders (id INTEGER PRIMARY KEY, amount DECIMAL(8,2), created_at TEXT, dt TEXT)'
cp examples/shop.db old.db
cp examples/shop.db new.db
for side in old new; do
  echo "CREATE TABLE ${side}_orders (id bigint, amount decimal(8,2)) PARTITIONED BY (dt string);" >$side.sql
done
cat >nightly.yaml <<'YAML'
variables:
  dt: 20190413
comparisons:
  orders:
    left: postgresql://me@old/shop#orders
    right: mysql://me@new/shop#orders
    where: dt = '${dt}'
YAML

# Lists
cp examples/everyone.txt examples/opted-out.txt .
printf 'phone,email\n5550101,ann@example.org\n5550102,bo@example.org\n' >users.csv
printf 'address,reason\nbo@example.org,full\n' >bounces.csv
printf '5550101\n5550102\n' >phones.txt
printf 5550102 | md5sum | cut -c 1-32 >opted-out-md5.txt
gzip <opted-out-md5.txt >digests.txt.gz
seq 100 >ids.txt
mkdir logs train
gzip <ids.txt >logs/1.gz
sed 's/.*/{"id": &}/' ids.txt >train.jsonl
gzip <train.jsonl >train/1.jsonl.gz

# Text
mkdir old new checkout
for name in old.c old.md old.log notes.txt base.txt old/tea.txt checkout/tea.txt; do cp examples/old.txt $name; done
for name in new.c new.md new.log ours.txt new/tea.txt; do cp examples/new.txt $name; done
sed 's/Serve/Drink/' base.txt >theirs.txt
diff -u notes.txt ours.txt >fix.patch || :
