// Package blob stores the bytes of inputs and expected answers in Postgres. A blob is one large file, or a bundle: many
// small files end to end. Its grids are packed into bits, and it is then compressed as a zstd frame with a checksum.
// Equal blobs are stored once, whichever batches use them.
package blob

import (
	"bytes"
	"context"
	"crypto/sha256"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5"

	"github.com/puzzleq/puzzleq/internal/postgres"
)

// ownBlobSize is the size from which a file gets a blob of its own. Below it, a
// row and an index entry per file would cost more than the compressed bytes.
const ownBlobSize = 8 << 10

// A Sum is the SHA-256 of a file's bytes.
type Sum = [sha256.Size]byte

// A Span locates a file's bytes in a blob. Blob is 0 if no bytes are stored.
type Span struct {
	Blob   int64
	Offset int32
	Size   int64
}

// InputSpan and ExpectedSpan select the fields of a [Span] from a file f.
const (
	InputSpan    = `coalesce(f.blob_id, 0), f.blob_offset, f.size`
	ExpectedSpan = `coalesce(f.expected_blob, 0), coalesce(f.expected_offset, 0), coalesce(f.expected_size, 0)`
)

// A Bundler gathers files into blobs. Files with equal bytes share one copy.
type Bundler struct {
	blobs  []*newBlob
	bundle *newBlob // the blob that small files share; it is also in blobs
	placed map[Sum]place
}

type newBlob struct {
	sum   Sum
	parts [][]byte
	size  int
	spans []*Span
}

type place struct {
	blob   *newBlob
	offset int
}

// NewBundler returns a Bundler with room for the given number of files.
func NewBundler(files int) *Bundler { return &Bundler{placed: make(map[Sum]place, files)} }

// Add adds a file's bytes, and sets the offset and size in at. [Bundler.Save] later sets at.Blob.
func (b *Bundler) Add(sum Sum, data []byte, at *Span) {
	p, known := b.placed[sum]
	if !known {
		if p.blob = b.bundle; p.blob == nil || len(data) >= ownBlobSize {
			p.blob = &newBlob{sum: sum}
			b.blobs = append(b.blobs, p.blob)
		}
		if len(data) < ownBlobSize {
			b.bundle = p.blob
		}
		p.offset = p.blob.size
		p.blob.parts, p.blob.size = append(p.blob.parts, data), p.offset+len(data)
		b.placed[sum] = p
	}
	*at = Span{Offset: int32(p.offset), Size: int64(len(data))}
	p.blob.spans = append(p.blob.spans, at)
}

var joinings = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// Save stores the new blobs, repairs stored ones that are damaged, and records that the batch uses them all. Call it
// only once for a Bundler.
func (b *Bundler) Save(ctx context.Context, tx pgx.Tx, batch int32) error {
	if len(b.blobs) == 0 {
		return nil
	}
	if b.bundle != nil {
		joined := joinings.Get().(*bytes.Buffer)
		defer joinings.Put(joined)
		joined.Reset()
		joined.Grow(b.bundle.size)
		for _, part := range b.bundle.parts {
			joined.Write(part)
		}
		b.bundle.parts, b.bundle.sum = [][]byte{joined.Bytes()}, sha256.Sum256(joined.Bytes())
	}
	// Sort the blobs, since producers that insert the same ones in opposite order would deadlock.
	slices.SortFunc(b.blobs, func(x, y *newBlob) int { return bytes.Compare(x.sum[:], y.sum[:]) })
	var statements pgx.Batch
	for _, blob := range b.blobs {
		body := encode(blob.parts[0])
		bodySum := sha256.Sum256(body)
		// Repair with a separate UPDATE, because ON CONFLICT DO UPDATE would also lock the blobs that are intact.
		statements.Queue(`
			WITH mended AS (UPDATE _puzzleq.blob SET body = $2, body_sha256 = $3 WHERE sha256 = $1 AND body <> $2)
			INSERT INTO _puzzleq.blob (sha256, body, body_sha256) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, blob.sum[:], body, bodySum[:])
		statements.Queue(`
			WITH found AS (SELECT id FROM _puzzleq.blob WHERE sha256 = $1),
			used AS (INSERT INTO _puzzleq.blob_use SELECT $2, id FROM found ON CONFLICT DO NOTHING)
			SELECT id FROM found`, blob.sum[:], batch).QueryRow(blob.takeID)
	}
	if err := postgres.BlobsLock.Share(ctx, tx); err != nil {
		return err
	}
	return tx.SendBatch(ctx, &statements).Close()
}

func (b *newBlob) takeID(row pgx.Row) error {
	var id int64
	err := row.Scan(&id)
	for _, at := range b.spans {
		at.Blob = id
	}
	return err
}

const isUnused = `NOT EXISTS (SELECT FROM _puzzleq.blob_use u WHERE u.blob_id = b.id)`

// Unused lists the blobs that no batch uses.
func Unused(ctx context.Context, tx pgx.Tx) ([]int64, error) {
	return postgres.Collect(ctx, tx, pgx.RowTo[int64], `SELECT id FROM _puzzleq.blob b WHERE `+isUnused)
}

// Delete deletes those of the blobs that are still unused.
func Delete(ctx context.Context, tx pgx.Tx, blobs []int64) error {
	if err := postgres.BlobsLock.Seize(ctx, tx); err != nil {
		return err
	}
	_, err := tx.Exec(ctx, `DELETE FROM _puzzleq.blob b WHERE id = ANY ($1) AND `+isUnused, blobs)
	return err
}
