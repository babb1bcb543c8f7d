package migrations_test

import (
	"fmt"
	"io/fs"
	"log"

	"github.com/puzzleq/puzzleq/migrations"
)

// This program names the first migration, as an administrator's tool might before it shows the SQL.
func Example() {
	names, err := fs.Glob(migrations.FS, "0*.sql")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(names[0])
	// Output: 00001_tables.sql
}
