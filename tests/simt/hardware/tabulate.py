"""Joins a program's launch labels with Nsight Compute's raw CSV page."""

import csv
import sys
from pathlib import Path

COLUMNS = {
    "load_requests": ["l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum"],
    "load_sectors": ["l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum"],
    "store_requests": ["l1tex__t_requests_pipe_lsu_mem_global_op_st.sum"],
    "store_sectors": ["l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum"],
    "shared_requests": [
        "smsp__inst_executed_op_shared_ld.sum",
        "smsp__inst_executed_op_shared_st.sum",
    ],
    "shared_wavefronts": [
        "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum",
        "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum",
    ],
}


def lines_of(path):
    lines = Path(path).read_text().splitlines()
    return [line for line in lines if line and not line.startswith("==")]


def tabulate(labels, page):
    launches = [row for row in csv.DictReader(lines_of(page)) if row["ID"]]
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["case", *COLUMNS])
    for label, launch in zip(lines_of(labels), launches, strict=True):
        sums = [
            sum(round(float(launch[name].replace(",", ""))) for name in names)
            for names in COLUMNS.values()
        ]
        table.writerow([label, *sums])


if __name__ == "__main__":
    if sys.argv[1:] == ["--metrics"]:
        print(",".join(name for names in COLUMNS.values() for name in names))
    else:
        tabulate(*sys.argv[1:])
