package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// ownBlobSize is the size from which a file gets a blob of its own, and so is
// stored once whatever holds it. Below it, a row and an index entry per file
// would cost more than the compressed bytes.
const ownBlobSize = 8 << 10

type digest = [sha256.Size]byte

// A newBlob is a blob on its way into the database.
type newBlob struct {
	id   int64
	sum  digest
	body []byte
}

// A place is where a file's bytes will lie once their blob is saved.
type place struct {
	blob   *newBlob
	offset int32
}

// A bundler gathers the bytes of one chunk into blobs, equal bytes once.
type bundler struct {
	blobs  []*newBlob
	bundle *newBlob
	placed map[digest]place
}

func newBundler(files, size int) *bundler {
	return &bundler{
		bundle: &newBlob{body: make([]byte, 0, min(size, maxPackBytes))},
		placed: make(map[digest]place, files),
	}
}

func (b *bundler) add(sum digest, data []byte) place {
	at, ok := b.placed[sum]
	switch {
	case ok:
		return at
	case len(data) >= ownBlobSize:
		at = place{blob: &newBlob{sum: sum, body: data}}
		b.blobs = append(b.blobs, at.blob)
	default:
		at = place{blob: b.bundle, offset: int32(len(b.bundle.body))}
		b.bundle.body = append(b.bundle.body, data...)
	}
	b.placed[sum] = at
	return at
}

// compress ends the gathering.
func (b *bundler) compress() {
	if len(b.placed) > len(b.blobs) {
		b.bundle.sum = sha256.Sum256(b.bundle.body)
		b.blobs = append(b.blobs, b.bundle)
	}
	for _, blob := range b.blobs {
		blob.body = compress(blob.body)
	}
	// Producers that insert the same blobs in opposite order would deadlock.
	slices.SortFunc(b.blobs, func(x, y *newBlob) int { return bytes.Compare(x.sum[:], y.sum[:]) })
}

// save stores the blobs that are new, and gives each its id.
func (b *bundler) save(ctx context.Context, tx pgx.Tx, batch int32) error {
	if b.compress(); len(b.blobs) == 0 {
		return nil
	}
	if err := lock(ctx, tx, installationLocks, lockBlobs, shared); err != nil {
		return err
	}
	var statements pgx.Batch
	for _, blob := range b.blobs {
		statements.Queue(`INSERT INTO _puzzleq.blob (sha256, body) VALUES ($1, $2) ON CONFLICT DO NOTHING`, blob.sum[:], blob.body)
		statements.Queue(`
			WITH found AS (SELECT id FROM _puzzleq.blob WHERE sha256 = $1),
			used AS (INSERT INTO _puzzleq.blob_use SELECT $2, id FROM found ON CONFLICT DO NOTHING)
			SELECT id FROM found`, blob.sum[:], batch).
			QueryRow(func(row pgx.Row) error { return row.Scan(&blob.id) })
	}
	return tx.SendBatch(ctx, &statements).Close()
}

// A span is a stored file's bytes within a blob. Blob 0 means there are none.
type span struct {
	blob   int64
	offset int32
	size   int64
}

// errDamaged reports stored bytes that fail their checksum or are missing.
var errDamaged = errors.New("the stored bytes are damaged; prune the batch and enqueue it again")

// damaged reports whether readSpans had to leave out this span's contents.
func (s span) damaged(contents []byte) bool { return s.blob != 0 && contents == nil }

// readSpans returns each span's bytes: nil for one that is damaged or has no
// blob, and never nil otherwise. It holds one blob at a time beyond what it returns.
func readSpans(ctx context.Context, tx pgx.Tx, spans []span) ([][]byte, error) {
	wanted := map[int64][]int{}
	var ids []int64
	for i, s := range spans {
		if s.blob == 0 {
			continue
		}
		if wanted[s.blob] == nil {
			ids = append(ids, s.blob)
		}
		wanted[s.blob] = append(wanted[s.blob], i)
	}
	contents := make([][]byte, len(spans))
	if len(ids) == 0 {
		return contents, nil
	}
	rows, err := tx.Query(ctx, `SELECT id, body FROM _puzzleq.blob WHERE id = ANY ($1)`, ids)
	if err != nil {
		return nil, err
	}
	var id int64
	var body pgtype.DriverBytes
	_, err = pgx.ForEachRow(rows, []any{&id, &body}, func() error {
		if plain, err := decompress(body); err == nil {
			cutSpans(plain, spans, wanted[id], contents)
		}
		return nil
	})
	return contents, err
}

// cutSpans copies the spans out if sharing would keep a mostly unwanted blob in memory.
func cutSpans(plain []byte, spans []span, indexes []int, contents [][]byte) {
	var used int64
	for _, i := range indexes {
		used += spans[i].size
	}
	for _, i := range indexes {
		from, to := int64(spans[i].offset), int64(spans[i].offset)+spans[i].size
		if to > int64(len(plain)) {
			continue
		}
		contents[i] = plain[from:to:to]
		if 2*used < int64(len(plain)) {
			contents[i] = bytes.Clone(contents[i])
		}
	}
}
