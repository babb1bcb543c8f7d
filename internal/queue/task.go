package queue

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

// What is in Redis outlives an upgrade, so these never change their meaning.
const (
	taskType       = "puzzleq:pack"
	payloadVersion = 1
)

// priorities lists the priorities from the most urgent.
var priorities = []string{"high", "normal", "low"}

// A Task delivers one pack.
type Task struct {
	Pack [16]byte
	// Dispatch is part of the task's ID. Redis can hold a task that never runs
	// and cannot be deleted, so a replacement needs a higher number.
	Dispatch int
	Priority string
	// Express tasks pass the others of their priority.
	Express bool
	Delay   time.Duration
}

// A Ticket is another package's name for a Task.
type Ticket interface {
	~struct {
		Pack     [16]byte
		Dispatch int
		Priority string
		Express  bool
		Delay    time.Duration
	}
}

// ID returns the task's ID in asynq.
func (t Task) ID() string { return uuid.UUID(t.Pack).String() + "." + strconv.Itoa(t.Dispatch) }

type payload struct {
	Version int       `json:"v"`
	Pack    uuid.UUID `json:"pack"`
}

func (t Task) payload() ([]byte, error) { return json.Marshal(payload{payloadVersion, t.Pack}) }

// decode recovers the pack and the dispatch number of a delivered task.
func decode(kind, id string, body []byte) (Task, error) {
	var p payload
	if err := json.Unmarshal(body, &p); err != nil || kind != taskType || p.Version != payloadVersion {
		return Task{}, fmt.Errorf("task %q has a format that this puzzleq does not know; upgrade it", id)
	}
	_, number, _ := strings.Cut(id, ".")
	dispatch, err := strconv.Atoi(number)
	if err != nil {
		return Task{}, fmt.Errorf("task %q has no dispatch number", id)
	}
	return Task{Pack: p.Pack, Dispatch: dispatch}, nil
}

func (q *Queue) name(priority string, express bool) string {
	name := "puzzleq:" + q.installation + ":" + priority
	if express {
		name += ":express"
	}
	return name
}

// names lists the installation's queues in the order in which they are served.
func (q *Queue) names() []string {
	var names []string
	for _, priority := range priorities {
		names = append(names, q.name(priority, true), q.name(priority, false))
	}
	return names
}
