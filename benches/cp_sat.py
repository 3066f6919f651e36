"""Times OR-Tools CP-SAT, with one worker, as the baseline of `cargo bench -p benches --bench search`.

Reads one job a line: `solve` or `list`, then the n * n cells with `.` for a blank. Answers each
with the seconds that the solver took and the number of squares that it found.
"""

import math
import sys

from ortools.sat.python import cp_model

TIME_LIMIT = 60


class Counter(cp_model.CpSolverSolutionCallback):
    count = 0

    def on_solution_callback(self):
        self.count += 1


def run(job, clues):
    n = math.isqrt(len(clues))
    model = cp_model.CpModel()
    cells = [model.new_int_var(1, n * n, "") for _ in clues]
    model.add_all_different(cells)
    lines = [cells[i * n : (i + 1) * n] for i in range(n)] + [cells[i::n] for i in range(n)]
    for line in lines + [cells[:: n + 1], cells[n - 1 : -1 : n - 1]]:
        model.add(sum(line) == n * (n * n + 1) // 2)
    for cell, clue in zip(cells, clues):
        if clue != ".":
            model.add(cell == int(clue))

    solver, counter = cp_model.CpSolver(), Counter()
    solver.parameters.num_workers = 1
    if job == "solve":
        solver.parameters.max_time_in_seconds = TIME_LIMIT
    solver.parameters.enumerate_all_solutions = job == "list"
    solver.solve(model, counter)
    return solver.wall_time, counter.count


for line in sys.stdin:
    job, *clues = line.split()
    print(*run(job, clues), flush=True)
