package local

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Command prepares a client program such as pg_dump. It takes the program from the installation that runs the private
// Postgres of home, since another version may write what this server cannot read. The command gets none of the
// caller's PG* settings.
func Command(ctx context.Context, home, name string, args ...string) (*exec.Cmd, error) {
	postgres, err := postgresFor(ctx, Postgres(home).dataDir())
	if err == nil {
		postgres, err = filepath.EvalSymlinks(postgres)
	}
	if err != nil {
		return nil, err
	}
	program, err := exec.LookPath(filepath.Join(filepath.Dir(postgres), name))
	if err != nil {
		return nil, fmt.Errorf("%s is %w beside %s; install the client programs of that Postgres", name, ErrNotInstalled, postgres)
	}
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Env = serverEnv()
	return cmd, nil
}

// postgresFor returns the preferred postgres of the major version that wrote dataDir.
func postgresFor(ctx context.Context, dataDir string) (string, error) {
	stamp, err := os.ReadFile(filepath.Join(dataDir, "PG_VERSION"))
	if err != nil {
		return "", err
	}
	want, instead := majorVersion(string(stamp)), "no Postgres"
	for _, program := range append(slices.Collect(installed("postgres")), lastRun(dataDir)...) {
		cmd := exec.CommandContext(ctx, program, "--version")
		cmd.Env = serverEnv()
		banner, err := cmd.Output()
		switch major := majorVersion(string(banner)); {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err != nil: // a broken installation must not hide a sound one
		case major == want:
			return program, nil
		default:
			instead = fmt.Sprint("Postgres ", major)
		}
	}
	return "", fmt.Errorf("the data in %s is from Postgres %d, but %s is installed; the data is untouched: "+
		"install Postgres %[2]d and put it on PATH, convert the data with pg_upgrade, or choose another PUZZLEQ_HOME", dataDir, want, instead)
}

// lastRun returns the postgres program that last ran dataDir, if it still exists. After an upgrade, PATH may find
// only a newer version.
func lastRun(dataDir string) []string {
	options, _ := os.ReadFile(filepath.Join(dataDir, "postmaster.opts"))
	program, _, _ := strings.Cut(string(options), ` "`)
	program, err := filepath.EvalSymlinks(program)
	if err != nil || !filepath.IsAbs(program) || filepath.Base(program) != "postgres" {
		return nil
	}
	// If this process is root, an unprivileged account writes postmaster.opts, and it must not choose what root runs.
	if info, err := os.Stat(program); err != nil || os.Geteuid() == 0 && owner(info).Uid != 0 {
		return nil
	}
	return []string{program}
}
