package main

// A row is one line of the report. A limit of zero is no limit.
type row struct {
	name  string
	trial trial
	// against names the row of the same group that minRate, minTime and maxTime are multiples of.
	against                                       string
	minRate, minTime, maxTime, maxMiB, maxSeconds float64
}

// A group's rows take turns, so that a change in the machine's load meets them all.
type group struct {
	name    string
	rounds  int
	prepare trial // if set, runs once before the rows
	rows    []row
}

func (b *bench) groups() []group {
	n := b.files
	shuffled, folder := source{"shuffled", n, ".tar"}, source{"shuffled", n, ""}
	inputs, stored := source{"inputs", n, ".tar"}, source{"inputs", 3 * n, ".tar"}
	// Each input has a row in files. Three in four have one in mazes, and the fourth has five in pairs.
	viewRows := 2*stored.inputs + stored.inputs/4*4

	groups := []group{
		// These take milliseconds, and so need more rounds.
		{name: "solvers", rounds: 3 * b.rounds, rows: append(
			b.solverRows("mazes", b.mazeSolver, 6),
			b.solverRows("boards", b.gameSolver, 12)...)},
		{name: "tests", rounds: b.rounds, rows: []row{
			{name: "bare COPY", trial: b.baseline(b.bareCopy, shuffled, 2*n)},
			{name: "tar", trial: b.run(shuffled, matched), against: "bare COPY", minRate: 0.5},
			{name: "tar again", trial: b.runAgain(shuffled), against: "tar", maxTime: 0.3},
			{name: "tar, sorted", trial: b.run(source{"sorted", n, ".tar"}, matched), against: "bare COPY", minRate: 0.5},
			{name: "tar, inputs first", trial: b.run(source{"apart", n, ".tar"}, matched), against: "tar, sorted", maxTime: 1.25},
			{name: "zip", trial: b.run(source{"shuffled", n, ".zip"}, matched), against: "bare COPY", minRate: 0.5},
			{name: "folder", trial: b.run(folder, matched), against: "bare COPY", minRate: 0.45},
			{name: "folder again, 1% edited", trial: b.runAgain(folder), against: "folder", maxTime: 0.5},
		}},
		{name: "inputs", rounds: b.rounds, rows: []row{
			{name: "bare COPY", trial: b.baseline(b.bareCopy, inputs, n)},
			{name: "tar", trial: b.run(inputs, solved), against: "bare COPY", minRate: 0.4},
			// Its rate is steady well before a fifth of the files.
			{name: "one task a file", trial: b.baseline(b.taskPerFile, source{"inputs", n / 5, ".tar"}, n/5), against: "tar", minTime: 8},
		}},
		{name: "reading", rounds: b.rounds, prepare: b.storeTwice(stored), rows: []row{
			{name: "psql", trial: b.copyViews(viewRows, "files", "mazes", "pairs")},
			{name: "results", trial: b.list(1+stored.inputs, "results", "a", "--format", "csv"), against: "psql", maxTime: 1.5},
			{name: "diff", trial: b.list(0, "diff", "a", "b"), against: "psql", maxTime: 0.75},
			{name: "psql, files", trial: b.copyViews(stored.inputs, "files")},
			{name: "sql", trial: b.list(1+stored.inputs, "sql", "SELECT * FROM files WHERE batch = 'a'", "--format", "csv"), against: "psql, files", maxTime: 1.5},
		}},
		{name: "check", rounds: b.rounds, prepare: b.buildContestant, rows: []row{
			{name: "run of a tar", trial: b.run(shuffled, matched)},
			{name: "check of that tar", trial: b.check(shuffled), against: "run of a tar", maxTime: 1},
			{name: "find and shrink", trial: b.findAndShrink, maxSeconds: 10},
			{name: "generate", trial: b.generateTar, maxMiB: 64},
		}},
		// After the limit on generate, since this raises our own peak memory, at which that of a command starts.
		b.manyBatches(),
	}
	if b.million {
		groups = append(groups, group{name: "million", rounds: b.rounds, rows: []row{
			{name: "tar", trial: b.run(shuffled, matched)},
			{name: "ten times the tests", trial: b.run(source{"shuffled", 10 * n, ".tar"}, matched), against: "tar", maxTime: 14, maxMiB: 500},
		}})
	}
	return groups
}

// solverRows has a limit only if there is an outside program to compare with.
func (b *bench) solverRows(puzzles, outside string, minRate float64) []row {
	ours := row{name: puzzles + ", CPU", trial: b.solve(puzzles, b.puzzleq, "solve")}
	if outside == "" {
		return []row{ours}
	}
	theirs := row{name: puzzles + ", outside", trial: b.solve(puzzles, outside)}
	ours.against, ours.minRate = theirs.name, minRate
	return []row{theirs, ours}
}
