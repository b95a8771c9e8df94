package main

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"time"
)

// stamp is the time of every member, so that an archive can be reproduced.
var stamp = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// A member is a file in an archive.
type member struct {
	name string
	mode fs.FileMode
	data []byte
}

func writeTarGz(w io.Writer, folder string, members []member) error {
	compressed := gzip.NewWriter(w)
	archive := tar.NewWriter(compressed)
	for _, m := range members {
		header := tar.Header{Name: path.Join(folder, m.name), Mode: int64(m.mode), Size: int64(len(m.data)), ModTime: stamp}
		if err := archive.WriteHeader(&header); err != nil {
			return err
		}
		if _, err := archive.Write(m.data); err != nil {
			return err
		}
	}
	return errors.Join(archive.Close(), compressed.Close())
}

func writeZip(w io.Writer, folder string, members []member) error {
	archive := zip.NewWriter(w)
	for _, m := range members {
		header := zip.FileHeader{Name: path.Join(folder, m.name), Method: zip.Deflate, Modified: stamp}
		header.SetMode(m.mode)
		file, err := archive.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := file.Write(m.data); err != nil {
			return err
		}
	}
	return archive.Close()
}
