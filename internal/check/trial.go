package check

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/internal/mirror"
	"github.com/puzzleq/puzzleq/solver"
)

const (
	// outputSlack plus twice the size of the right output is where a program's output is cut off. That leaves room for
	// any spacing.
	outputSlack = 1 << 20
	// keptOutput is how many bytes of a wrong output are kept for reports.
	keptOutput = 4 << 10
)

// An Outcome is how a solution did on one input.
type Outcome string

// The outcomes.
const (
	Accepted Outcome = "accepted"
	Wrong    Outcome = "wrong"
	TooSlow  Outcome = "too_slow"
	Crashed  Outcome = "crashed"
	NoOutput Outcome = "no_output"
	NotTried Outcome = "not_tried" // the input is invalid
)

// A Trial is the result of one solution on one input.
type Trial struct {
	Outcome Outcome
	// Detail says why the solution was not accepted.
	Detail string
	// Case and Pair are where a wrong output first differs, or 0.
	Case, Pair  int
	Differences solver.Differences
	// OutputPath is the output file that was judged, if the solution is one of [Options.Outputs].
	OutputPath string

	// The remaining fields are set only for a program.

	Time time.Duration
	// Output is the start of the program's stdout, and Stderr the end of its stderr. Both are empty if it was accepted.
	Output, Stderr string
	// PassesClean is set if the program is accepted once the input is rewritten in the contest's exact format.
	PassesClean bool

	// ending distinguishes failures with the same Outcome. It is the exit status or signal, or says that the output was
	// cut off.
	ending string
	// onClean is the trial on the input rewritten in the exact format, if that changed its bytes.
	onClean *Trial
	// outOfBounds is set if the input has deviations that rewriting cannot remove, such as a grid that is too large.
	outOfBounds bool
}

// Fails reports whether the solution is at fault.
func (t Trial) Fails() bool { return t.Outcome != Accepted && t.Outcome != NotTried }

func judge(output []byte, result *solver.Result, comparison solver.Comparison) Trial {
	differences := comparison.OutputDifferences(result, output)
	switch {
	case len(differences) == 0:
		return Trial{Outcome: Accepted}
	case len(bytes.TrimSpace(output)) == 0 && result.Cases > 0:
		return Trial{Outcome: NoOutput, Detail: "printed nothing"}
	}
	caseNo, pairNo := differences[0].Within(result)
	return Trial{Outcome: Wrong, Detail: differences.String(), Case: caseNo, Pair: pairNo, Differences: differences}
}

// try runs the program once.
func (p Program) try(ctx context.Context, input []byte, result *solver.Result, comparison solver.Comparison) (Trial, error) {
	rightSize, _ := mirror.Size(result.WriteJudge) // counting cannot fail
	run, err := p.execute(ctx, input, outputSlack+2*rightSize)
	if err != nil {
		return Trial{}, err
	}
	t := judge(run.stdout, result, comparison)
	switch {
	case run.cutOff:
		t.ending = "the output went on far too long, and was cut off"
		if t.Outcome == Wrong {
			t.Detail, t.Differences = t.Differences[0].Description, nil // later ones may come from the cut
		} else {
			t = Trial{Outcome: Wrong, Detail: "printed endless white space", ending: t.ending}
		}
		t.Detail += "; " + t.ending
	case run.timedOut:
		t = Trial{Outcome: TooSlow, Detail: fmt.Sprintf("stopped after %v", p.Timeout)}
	case run.failure != "":
		t = Trial{Outcome: Crashed, Detail: run.failure, ending: run.failure}
	}
	if t.Time = run.time; t.Outcome != Accepted {
		t.Output, t.Stderr = string(run.stdout[:min(len(run.stdout), keptOutput)]), string(run.stderr)
	}
	return t, nil
}

// tryAsSaved runs the program on a user's input, which may depart from the contest's format. If the program fails on
// such an input, it is run again on the clean form, to find out whether the format was the cause.
func (p Program) tryAsSaved(ctx context.Context, input []byte, result *solver.Result, comparison solver.Comparison) (Trial, error) {
	t, err := p.try(ctx, input, result, comparison)
	if err != nil || t.Outcome == Accepted || len(result.Deviations) == 0 {
		return t, err
	}
	clean, left, err := solver.Clean(ctx, input, result.Kind)
	if errors.Is(err, solver.ErrCleanTooLarge) {
		clean, left = input, result.Deviations
	} else if err != nil {
		return t, err
	}
	if !bytes.Equal(clean, input) {
		again, err := p.try(ctx, clean, result, comparison)
		if err != nil {
			return t, err
		}
		t.onClean, t.PassesClean = &again, again.Outcome == Accepted
	}
	if t.outOfBounds = len(left) > 0; t.PassesClean {
		t.Detail += "; only because the file departs from the contest's format (" + codesOf(result.Deviations) + ")"
	} else if t.outOfBounds {
		t.Detail += "; perhaps because the file departs from the contest's format (" + codesOf(left) + ")"
	}
	return t, nil
}

func codesOf(deviations []solver.Deviation) string {
	codes := make([]string, len(deviations))
	for i, deviation := range deviations {
		codes[i] = deviation.Code
	}
	return strings.Join(codes, ", ")
}
