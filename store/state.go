package store

// A State says how far a file has come.
type State string

// The states of a file.
const (
	Queued    State = "queued"
	Running   State = "running"
	Solved    State = "solved"
	Invalid   State = "invalid" // not a valid puzzle file, so it gets no further attempt
	Failed    State = "failed"  // see [Cause]
	Cancelled State = "cancelled"
)

// States returns every state of a file.
func States() []State { return []State{Queued, Running, Solved, Invalid, Failed, Cancelled} }

// A Verdict says how a solved file compares with its expected answer.
type Verdict string

// The verdicts.
const (
	Match     Verdict = "match"
	Mismatch  Verdict = "mismatch"
	Unchecked Verdict = "unchecked" // it has no expected answer
)

// Verdicts returns every verdict.
func Verdicts() []Verdict { return []Verdict{Match, Mismatch, Unchecked} }

// A Cause is why an attempt at a file failed.
type Cause string

// The causes.
const (
	Timeout Cause = "timeout" // the attempt took longer than [Policy.Timeout]
	Panic   Cause = "panic"   // a defect: the solver panicked, or Postgres refused its result
	Crash   Cause = "crash"   // the worker died while this was the only file that it was solving
	Damaged Cause = "damaged" // the stored bytes of its input or expected answer fail their checksum
)

// Causes returns every cause of failure.
func Causes() []Cause { return []Cause{Timeout, Panic, Crash, Damaged} }

// A Reason says why a version exists.
type Reason string

// The reasons.
const (
	NewPath       Reason = "new"
	InputChanged  Reason = "input changed"
	AnswerChanged Reason = "answer changed"
	KindChanged   Reason = "kind changed"
	Retried       Reason = "retry"
	Restored      Reason = "restored" // the path came back after it had been removed
)
