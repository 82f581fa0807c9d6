package term

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"daren/internal/chat"
)

// Save writes a document into dir under a name that is not in use, and returns its path.
func Save(dir string, document chat.Document) (string, error) {
	name := filepath.Base(document.Name)
	extension := filepath.Ext(name)
	path := filepath.Join(dir, name)
	for copies := 2; ; copies++ {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if errors.Is(err, fs.ErrExist) {
			path = filepath.Join(dir, fmt.Sprintf("%s (%d)%s", strings.TrimSuffix(name, extension), copies, extension))
			continue
		}
		if err != nil {
			return "", fmt.Errorf("save %s: %w", name, err)
		}
		_, err = file.Write(document.Data)
		return path, errors.Join(err, file.Close())
	}
}
