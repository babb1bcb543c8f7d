package testenv

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/puzzleq/puzzleq/internal/local"
)

// MainWithExamples is [Main] for a package whose examples read PUZZLEQ_DATABASE_URL
// and PUZZLEQ_REDIS_URL. They share one new database.
func MainWithExamples(m *testing.M) int { return MainAfter(m, prepareExamples) }

// prepareExamples starts the servers. If one is not installed it skips all examples, since an example cannot skip itself.
func prepareExamples() error {
	err := exportURLs()
	if !isReasonToSkip(err) {
		return err
	}
	flag.Parse()
	skipped := flag.Lookup("test.skip").Value
	return skipped.Set(strings.TrimSuffix("^Example|"+skipped.String(), "|"))
}

func isReasonToSkip(err error) bool {
	return errors.Is(err, local.ErrNotInstalled) && os.Getenv("PUZZLEQ_TEST_REQUIRE") != "1"
}

func exportURLs() error {
	redisURL, err := sharedRedis()
	if err != nil {
		return err
	}
	server, err := sharedPostgres()
	if err != nil {
		return err
	}
	database := server.clientURL
	database.Path = "/examples"
	return errors.Join(execute(server.adminURL, "CREATE DATABASE examples TEMPLATE template0"),
		os.Setenv("PUZZLEQ_DATABASE_URL", database.String()), os.Setenv("PUZZLEQ_REDIS_URL", redisURL))
}
