package upload

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/puzzleq/puzzleq/enqueue"
)

// Options returns what to enqueue. The parameters are named as the flags of the command, with - or _.
// An unknown parameter is a [Mistake], since ignoring a typo would store the wrong thing.
// The argument others names the parameters that the caller reads itself.
func (u *Upload) Options(others ...string) (enqueue.Options, error) {
	o := enqueue.Options{Paths: []string{"-"}, Stdin: u}
	setters := settersOf(&o)
	for _, name := range slices.Sorted(maps.Keys(u.Parameters)) {
		set, known := setters[strings.ReplaceAll(name, "_", "-")]
		if name == "filename" || slices.Contains(others, name) {
			continue
		}
		if !known {
			return o, Mistake(fmt.Sprintf("There is no option %q. The options are %s.", name, strings.Join(slices.Sorted(maps.Keys(setters)), ", ")))
		}
		for _, value := range u.Parameters[name] {
			if err := set(value); err != nil {
				return o, Mistake(fmt.Sprintf("The option %s cannot be %q: %v.", name, value, err))
			}
		}
	}
	// An empty value in the query clears what the batch remembers. openForm has already dropped a form's empty fields.
	o.Forget = enqueue.Forget{Answers: u.Parameters.Has("answers"), Kind: u.Parameters.Has("kind")}
	o.Answers = slices.DeleteFunc(o.Answers, func(rule string) bool { return rule == "" })
	if err := o.Validate(); err != nil {
		return o, Mistake(fmt.Sprintf("The options cannot be used: %v.", err))
	}
	return o, nil
}

type setter func(value string) error

func settersOf(o *enqueue.Options) map[string]setter {
	return map[string]setter{
		"batch": text(&o.Name), "note": text(&o.Caller.Note),
		"include": list(&o.Include), "exclude": list(&o.Exclude), "answers": list(&o.Answers),
		"skip-others": toggle(&o.SkipOthers), "sync": toggle(&o.Sync), "dry-run": toggle(&o.DryRun),
		"kind": text(&o.Kind), "priority": text(&o.Policy.Priority),
		"timeout": func(value string) (err error) {
			if o.Policy.Timeout, err = time.ParseDuration(value); err != nil || o.Policy.Timeout <= 0 {
				return errors.New("give a positive time with its unit, such as 500ms or 10m")
			}
			return nil
		},
		"max-attempts": func(value string) error {
			n, err := strconv.ParseUint(value, 10, 31)
			if o.Policy.MaxAttempts = int(n); err != nil || n == 0 {
				return errors.New("give a whole number from 1")
			}
			return nil
		},
		"max-expansion": func(value string) error {
			n, err := strconv.ParseUint(value, 10, 63)
			if err != nil {
				return errors.New("give a factor from 1, or 0 for no limit")
			}
			if o.MaxExpansion = int64(n); n == 0 {
				o.MaxExpansion = -1
			}
			return nil
		},
	}
}

func text[T ~string](to *T) setter {
	return func(value string) error { *to = T(value); return nil }
}

func list(to *[]string) setter {
	return func(value string) error { *to = append(*to, value); return nil }
}

// toggle reads a boolean. An empty value is true, as for a flag, and so is the "on" that a check box sends.
func toggle(to *bool) setter {
	return func(value string) error {
		on, err := strconv.ParseBool(value)
		if *to = on || value == "" || value == "on"; err != nil && !*to {
			return errors.New("give true or false")
		}
		return nil
	}
}
