package queue

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/puzzleq/puzzleq/internal/pack"
)

// Tasks stay in Redis across an upgrade of puzzleq, so the meaning of these values must never change.
const (
	taskType       = "puzzleq:pack"
	payloadVersion = 1
)

// priorities lists the priorities from the most urgent.
var priorities = []string{"high", "normal", "low"}

// taskID returns the task's ID in asynq. It includes the dispatch number, because Redis can keep a task that never runs
// and cannot be deleted, and its replacement then needs another ID.
func taskID(t pack.Task) string { return uuid.UUID(t.Pack).String() + "." + strconv.Itoa(t.Dispatch) }

type payload struct {
	Version int       `json:"v"`
	Pack    uuid.UUID `json:"pack"`
}

func encode(t pack.Task) ([]byte, error) { return json.Marshal(payload{payloadVersion, t.Pack}) }

// decode recovers the pack and the dispatch number of a delivered task.
func decode(kind, id string, body []byte) (pack.Task, error) {
	var p payload
	if err := json.Unmarshal(body, &p); err != nil || kind != taskType || p.Version != payloadVersion {
		return pack.Task{}, fmt.Errorf("task %q has a format that this puzzleq does not know; upgrade it", id)
	}
	_, number, _ := strings.Cut(id, ".")
	dispatch, err := strconv.Atoi(number)
	if err != nil {
		return pack.Task{}, fmt.Errorf("task %q has no dispatch number", id)
	}
	return pack.Task{Pack: p.Pack, Dispatch: dispatch}, nil
}

func (q *Queue) name(suffix string) string { return "puzzleq:" + q.installation + ":" + suffix }

// sharedName returns the name of a shared queue. Every worker that is not restricted to one batch serves those.
func (q *Queue) sharedName(priority string, express bool) string {
	if express {
		priority += ":express"
	}
	return q.name(priority)
}

// sharedNames lists the shared queues in the order in which they are served.
func (q *Queue) sharedNames() []string {
	var names []string
	for _, priority := range priorities {
		names = append(names, q.sharedName(priority, true), q.sharedName(priority, false))
	}
	return names
}

// ownName returns the name of the queue of a worker that is restricted to one batch. It needs its own, because a shared
// queue cannot deliver the tasks of only one batch.
func (q *Queue) ownName(worker string) string { return q.name("worker:" + worker) }

// namesOf lists the queues that a task belongs in. Several copies do no harm, since only one worker can claim the pack.
func (q *Queue) namesOf(t pack.Task) (names []string) {
	for _, worker := range t.Keepers {
		names = append(names, q.ownName(worker))
	}
	if t.General || len(names) == 0 {
		names = append(names, q.sharedName(t.Priority, t.Express))
	}
	return names
}
