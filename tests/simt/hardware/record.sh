#!/bin/sh
# Records what a real GPU does with the programs here. Needs nvcc, ncu and python3.
# Usage: tests/simt/hardware/record.sh tests/simt/hardware/recorded
set -eu
out=${1:?usage: record.sh OUTDIR}
here=$(dirname "$(readlink -f "$0")")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$out"

for name in answers global_traffic shared_traffic; do
  nvcc -std=c++17 -arch=native -o "$work/$name" "$here/$name.cu" &
done
wait

{
  nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
  nvcc --version | grep release
  ncu --version | grep Version
} >"$out/device.txt"
timeout 10 "$work/answers" >"$out/answers.txt"

metrics=$(python3 "$here/tabulate.py" --metrics)
for name in global_traffic shared_traffic; do
  timeout 30 ncu --clock-control none --cache-control none --metrics "$metrics" \
    --csv --page raw --print-units base --log-file "$work/page.csv" \
    "$work/$name" >"$work/labels.txt"
  python3 "$here/tabulate.py" "$work/labels.txt" "$work/page.csv" >"$out/$name.csv"
done
