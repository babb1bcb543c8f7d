package store

import (
	"bytes"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

// A newVersion is an input that the batch does not hold yet.
type newVersion struct {
	*Input
	sum    *digest
	number int32
	at     place
	listed bool // a path list has its path under its kind
}

// findVersions sorts out the chunk's inputs that are new or changed.
func (w *chunkWriter) findVersions(ctx context.Context, tx pgx.Tx) error {
	inputs := w.chunk.Inputs
	w.versions, w.superseded = make([]newVersion, len(inputs)), nil
	for i := range inputs {
		w.versions[i] = newVersion{Input: &inputs[i], sum: &w.sums[i], number: 1}
	}
	if w.scan.isFirst() || len(inputs) == 0 {
		return nil
	}
	paths := make([]string, len(inputs))
	for i := range inputs {
		paths[i] = inputs[i].Path
	}
	type current struct {
		Index   int
		ID      int64
		Version int32
		Sum     []byte
		Kind    string
	}
	found, err := collect(ctx, tx, pgx.RowToStructByPos[current], `
		SELECT wanted.n - 1, f.id, f.version, f.sha256, coalesce(f.kind, '')
		FROM unnest($2::text[]) WITH ORDINALITY wanted (path, n),
		LATERAL (SELECT * FROM _puzzleq.file WHERE batch_id = $1 AND path = wanted.path ORDER BY version DESC LIMIT 1) f`,
		w.scan.packer.batch, paths)
	if err != nil {
		return err
	}
	for _, old := range found {
		v := &w.versions[old.Index]
		if old.Kind == string(v.Profile.Kind) && (bytes.Equal(old.Sum, v.sum[:]) || old.Sum == nil && v.oversize()) {
			v.Input = nil
			continue
		}
		v.number, v.listed = old.Version+1, old.Kind == string(v.Profile.Kind)
		w.superseded = append(w.superseded, old.ID)
	}
	w.versions = slices.DeleteFunc(w.versions, func(v newVersion) bool { return v.Input == nil })
	return nil
}

func (w *chunkWriter) insertVersions(ctx context.Context, tx pgx.Tx) error {
	if len(w.versions) == 0 {
		return nil
	}
	first, err := takeFileIDs(ctx, tx)
	if err != nil {
		return err
	}
	ticket, err := w.scan.packer.insert(ctx, tx, first, first+int64(len(w.versions))-1, len(w.versions))
	if err != nil {
		return err
	}
	w.tickets = []Ticket{ticket}
	if err := insertPathLists(ctx, tx, w.scan.packer.batch, first, w.versions); err != nil {
		return err
	}
	neighbours := w.likelyAnswers()
	id := first
	return copyIn(ctx, tx, `_puzzleq.file (id, pack_id, batch_id, scan, version, path, pair_key, size, memory, work_ns,
		kind_forced, kind, blob_offset, blob_id, sha256, expected_path, expected_sha256, expected_blob, expected_offset, expected_size)`,
		slices.Values(w.versions), func(row *copyRow, v newVersion) {
			row.start(20)
			row.int64(id)
			row.uuid(ticket.Pack)
			row.int32(w.scan.packer.batch)
			row.int32(w.scan.number)
			v.encode(row)
			neighbours[v.Path].encode(row)
			id++
		})
}

func (v *newVersion) encode(row *copyRow) {
	row.int32(v.number)
	row.text(v.Path)
	if v.Key == v.Path {
		row.null()
	} else {
		row.text(v.Key)
	}
	row.int64(v.Size)
	row.int64(v.Profile.Memory)
	row.int64(int64(v.Profile.Work))
	row.bool(v.KindForced)
	row.textOrNull(string(v.Profile.Kind))
	row.int32(v.at.offset)
	if v.oversize() {
		row.nulls(2)
		return
	}
	row.int64(v.at.blob.id)
	row.bytes(v.sum[:])
}

// inheritedColumns are those that a version made from the stored bytes takes from the one before.
const inheritedColumns = `path, pair_key, scan, size, memory, work_ns, kind_forced, kind, sha256, blob_id, blob_offset,
	expected_path, expected_sha256, expected_blob, expected_offset, expected_size`

// reversion supersedes files by queued copies, and returns the copies' ids in the same order.
func (p *packer) reversion(ctx context.Context, tx pgx.Tx, files []weighedFile) (ids []int64, tickets []Ticket, err error) {
	for group := range packGroups(files) {
		first, err := takeFileIDs(ctx, tx)
		if err != nil {
			return nil, nil, err
		}
		ticket, err := p.insert(ctx, tx, first, first+int64(len(group))-1, len(group))
		if err != nil {
			return nil, nil, err
		}
		_, err = tx.Exec(ctx, `
			INSERT INTO _puzzleq.file (id, pack_id, batch_id, version, `+inheritedColumns+`)
			SELECT $2 + old.n - 1, $3, batch_id, version + 1, `+inheritedColumns+`
			FROM unnest($1::bigint[]) WITH ORDINALITY old (id, n) JOIN _puzzleq.file f USING (id)`, group, first, ticket.Pack)
		if err != nil {
			return nil, nil, err
		}
		for i := range group {
			ids = append(ids, first+int64(i))
		}
		tickets = append(tickets, ticket)
	}
	return ids, tickets, supersede(ctx, tx, fileIDs(files))
}
