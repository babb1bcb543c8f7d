package workload

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
)

// Write makes a new tar, zip or folder, as the extension of path says.
func Write(path string, files iter.Seq2[string, []byte]) error {
	write := WriteTar
	if filepath.Ext(path) == ".zip" {
		write = writeZip
	} else if filepath.Ext(path) != ".tar" {
		return writeFolder(path, files)
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(file)
	return errors.Join(write(out, files), out.Flush(), file.Close())
}

// WriteTar writes named files as a tar stream.
func WriteTar(w io.Writer, files iter.Seq2[string, []byte]) error {
	archive := tar.NewWriter(w)
	for name, data := range files {
		if err := archive.WriteHeader(&tar.Header{Name: name, Mode: 0o644, Size: int64(len(data))}); err != nil {
			return fmt.Errorf("write header of %s: %w", name, err)
		}
		if _, err := archive.Write(data); err != nil {
			return fmt.Errorf("write %s: %w", name, err)
		}
	}
	return archive.Close()
}

func writeZip(w io.Writer, files iter.Seq2[string, []byte]) error {
	archive := zip.NewWriter(w)
	for name, data := range files {
		entry, err := archive.Create(name)
		if err == nil {
			_, err = entry.Write(data)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func writeFolder(dir string, files iter.Seq2[string, []byte]) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	for name, data := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, data, 0o600)); err != nil {
			return err
		}
	}
	return nil
}
